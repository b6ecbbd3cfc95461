/** The one form builder: controls, profiles, item marks and options are all drawn from the bridge's schemas. */
import { statusLabel } from "../phrases.mjs";
import { t } from "../words.mjs";
import { actorOf, nameOf } from "../world/actors.mjs";
import { button, fold, h } from "./dom.mjs";
import { numberPicker } from "./number-picker.mjs";

/** @import { Field, Schema } from "../wire.d.ts" */

/**
 * @typedef {object} Slot One field of a form.
 * @property {string} name
 * @property {Field} field
 * @property {Widget} widget
 * @property {any} value
 * @property {any} inherited What holds while it is left empty.
 * @property {boolean} optional Whether it may be left empty.
 * @property {string[]} actors The keys to choose from.
 * @property {string[]} names Those of the world's that the field may hold.
 */

/**
 * @typedef {object} Widget
 * @property {(slot: Slot) => HTMLElement} draw
 * @property {(texts: string[], slot: Slot) => any} read Gives undefined for an empty field.
 * @property {boolean} [group] Whether it has several inputs.
 */

/**
 * @param {any} value
 * @returns {string}
 */
function wordFor(value) {
  if (typeof value === "boolean") return t(value ? "Yes" : "No");
  return String(value).replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}

/** @type {(value: any, field: Field) => string} */
const labelOf = (value, field) => field.labels?.[field.enum?.indexOf(value) ?? 0] ?? wordFor(value);
export const conditionName = (/** @type {string} */ id) => statusLabel(id) ?? wordFor(id);

/**
 * @param {(slot: Slot) => any[]} choicesOf
 * @param {(choice: any, slot: Slot) => string} word
 * @param {boolean} [startsEmpty] For a list of the world's, whose first entry is no better than another.
 * @returns {Widget}
 */
const choice = (choicesOf, word, startsEmpty) => ({
  draw(slot) {
    const { name, value, inherited, optional } = slot;
    const blank = h("option", { value: "" }, inherited == null ? "—" : `(${word(inherited, slot)})`);
    const options = choicesOf(slot).map((each) =>
      h("option", { value: `${each}`, "data-key": `${each}`, selected: each === value }, word(each, slot)));
    return h("select", { name, required: !optional }, (optional || startsEmpty) && blank, options);
  },
  read: ([text], slot) => choicesOf(slot).find((c) => String(c) === text),
});

/**
 * @param {(value: any) => string} show
 * @param {(text: string) => any} parse
 * @param {Record<string, string>} [attributes]
 * @returns {Widget}
 */
const typed = (show, parse, attributes) => ({
  draw: ({ name, value, inherited, optional }) => {
    const [text, placeholder] = [value, inherited].map((given) => (given == null ? "" : show(given)));
    return h("input", { type: "text", name, value: text, placeholder, required: !optional, ...attributes });
  },
  read: ([text]) => (text.trim() ? parse(text.trim()) : undefined),
});

/**
 * @param {Field} field
 * @param {Record<string, any>} attributes
 * @returns {HTMLElement}
 */
function numberInput({ type, minimum, maximum }, attributes) {
  const step = type === "integer" ? 1 : "any";
  return h("input", { type: "number", min: minimum, max: maximum, step, ...attributes });
}

const list = (/** @type {string} */ text) => text.split(",").map((part) => part.trim()).filter(Boolean);
const namesAndNumbers = (/** @type {string} */ text) =>
  [...text.matchAll(/([^\s,;\d][^,;\d]*?)[\s:=]*(\d+)/g)].map(([, name, number]) => [name, Number(number)]);
const actorName = (/** @type {string} */ key) => nameOf(actorOf(key));

/**
 * Tells a form that one of its widgets has added or removed a part.
 * @param {Element} element
 */
const changed = (element) => void element.dispatchEvent(new Event("change", { bubbles: true }));

/**
 * Several of the world's conditions, as chips. They are sent as one field, so that a table's rows keep their length.
 * @type {Widget}
 */
const conditionList = {
  draw({ name, names, value = [] }) {
    const [field, chips] = [/** @type {HTMLInputElement} */ (h("input", { type: "hidden", name })), h("span.chips")];
    const show = (/** @type {string[]} */ ids) => {
      field.value = JSON.stringify(ids);
      chips.replaceChildren(...ids.map((id) => button(`${conditionName(id)} ×`, () => {
        show(ids.filter((other) => other !== id));
        changed(field);
      })));
    };
    const onchange = (/** @type {any} */ { target }) => {
      show([...new Set([...JSON.parse(field.value), target.value])]);
      target.value = "";
    };
    show(value);
    const options = ["", ...names].map((id) => h("option", { value: id }, id ? conditionName(id) : t("Form.Add")));
    return h("span", {}, h("select", { onchange }, options), field, chips);
  },
  read: ([text]) => (text === "[]" ? undefined : JSON.parse(text)),
};

/**
 * @param {Slot} table
 * @param {Record<string, any>} [values]
 * @returns {Slot[]} The cells of one row. They all have the table's name, and are told apart by their order.
 */
function cellsOf(table, values = {}) {
  const { properties, required } = /** @type {Schema} */ (table.field.items);
  return Object.entries(properties).map(([column, field]) => ({
    ...table,
    field,
    widget: WIDGETS[field.widget ?? ""] ?? WIDGETS.number,
    value: values[column],
    inherited: field.default,
    optional: !required.includes(column),
  }));
}

/** A table to which the GM adds rows. It keeps them in the page, so its form must not be redrawn. @type {Widget} */
const rows = {
  group: true,
  draw(table) {
    const body = h("tbody");
    const add = (/** @type {Record<string, any>} */ values) => {
      const cells = cellsOf(table, values).map((cell) =>
        h("td", {}, h("label", {}, h("span.unseen", {}, cell.field.title), cell.widget.draw(cell))));
      const line = h("tr", {}, cells);
      const remove = () => {
        line.remove();
        changed(body);
      };
      line.append(h("td", {}, button("×", remove, { "aria-label": t("Form.RemoveRow") })));
      return body.appendChild(line);
    };
    table.value?.forEach(add);
    const heads = cellsOf(table).map(({ field }) => h("th", { scope: "col", title: field.description }, field.title));
    const more = button(t("Form.AddRow"), () => add({}).querySelector("input")?.focus());
    return h("div.rows", {}, h("table", {}, h("thead", {}, h("tr", {}, heads, h("td"))), body), more);
  },
  read(texts, table) {
    const [cells, columns] = [cellsOf(table), Object.keys(/** @type {Schema} */ (table.field.items).properties)];
    return Array.from({ length: texts.length / cells.length }, (_, line) => {
      const read = cells.map((cell, n) => [columns[n], cell.widget.read([texts[line * cells.length + n]], cell)]);
      return Object.fromEntries(read.filter(([, value]) => value !== undefined));
    });
  },
};

/** By the name that a field gives. @type {Record<string, Widget>} */
const WIDGETS = {
  enum: choice(
    ({ field }) => field.enum ?? [],
    (value, { field }) => labelOf(value, field),
  ),
  boolean: choice(() => [true, false], wordFor),
  actor: choice(({ actors }) => actors, actorName, true),
  string: typed(String, String),
  password: typed(String, String, { type: "password", autocomplete: "off" }),
  conditions: choice(({ names }) => names, conditionName, true),
  name: {
    ...typed(String, String),
    draw: ({ name, value, names, field }) => {
      const id = `winded-names-${field.names}`;
      const offered = h("datalist", { id }, names.map((known) => h("option", { value: known })));
      const input = h("input", { type: "text", name, value, required: true, list: id, placeholder: field.title });
      return h("span", {}, input, offered);
    },
  },
  condition_list: conditionList,
  any_number: { ...typed(String, String), draw: (slot) => numberPicker(slot, false) },
  stored_number: { ...typed(String, String), draw: (slot) => numberPicker(slot, true) },
  rows,
  array: typed((values) => values.join(", "), list),
  object: typed(
    (pairs) => Object.entries(pairs).map((pair) => pair.join(" ")).join(", "),
    (text) => Object.fromEntries(namesAndNumbers(text)),
    { pattern: String.raw`([^,;\d]*\p{L}[\s:=]*\d+[\s,;]*)*` },
  ),
  number: {
    draw: ({ name, field, value, inherited, optional }) =>
      numberInput(field, { name, value, placeholder: inherited, required: !optional }),
    read: ([text]) => (text === "" ? undefined : Number(text)),
  },
  actors: {
    group: true,
    // Those whom the Roster has filled in come first, or they would be lost among a big battle's empty boxes.
    draw: ({ name, field, actors, value = [] }) =>
      h("div.ticks", {}, [...new Set([field.filled_by ? value : [], field.enum ?? actors, value].flat())].map((key) => {
        const box = h("input", { type: "checkbox", name, value: key, checked: value.includes(key) });
        return h("label.tick", { "data-key": key }, box, field.enum ? labelOf(key, field) : actorName(key));
      })),
    read: (keys) => keys,
  },
  table: {
    group: true,
    draw: ({ name, field: { columns, items = {} }, value, inherited }) =>
      h("div.cells", {}, columns?.map((column, n) =>
        h("label", {}, column, numberInput(items, { name, value: value?.[n], placeholder: inherited[n] })))),
    read: (texts, { inherited }) =>
      texts.some(Boolean) ? texts.map((text, n) => (text ? Number(text) : inherited[n])) : undefined,
  },
};

/**
 * @param {Slot} slot
 * @param {string} [source] Where an inherited value comes from.
 * @returns {HTMLElement}
 */
function row(slot, source) {
  const { widget, field: { title = wordFor(slot.name), description } } = slot;
  const overruled = source !== undefined && slot.value !== undefined;
  const origin = overruled ? t("Form.SetByGM") : slot.inherited != null && source;
  const label = [title, origin && h(`small.origin.${overruled ? "overruled" : ""}`, {}, origin)];
  return h(
    widget.group ? "fieldset.group" : "label.field",
    { "data-key": slot.name },
    h(widget.group ? "legend" : "span", {}, label),
    widget.draw(slot),
    description && h("small.hint", {}, description),
  );
}

/**
 * @param {Slot[]} slots
 * @param {string} [source]
 * @returns {HTMLElement[]} A row for each field, and then those that are folded away under their headings.
 */
function rowsOf(slots, source) {
  const { "": open = [], ...folds } = Object.groupBy(slots, ({ field }) => field.fold ?? "");
  const folded = Object.entries(folds).map(([title, own]) =>
    fold(title, own?.map((slot) => row(slot, source)), { class: "winded-fold", "data-key": title }));
  return [...open.map((slot) => row(slot, source)), ...folded];
}

/**
 * @param {string} sentence
 * @param {Slot[]} slots
 * @returns {HTMLElement} The sentence, with a field in each of its blanks.
 */
function blanks(sentence, slots) {
  return h("p.sentence", {}, sentence.split(/[{}]/).map((part, n) => {
    const slot = n % 2 ? slots.find(({ name }) => name === part) : undefined;
    if (!slot) return part;
    if (slot.widget.group) return h("span", { "data-key": part, role: "group" }, slot.widget.draw(slot));
    return h("label", { "data-key": part }, h("span.unseen", {}, slot.field.title), slot.widget.draw(slot));
  }));
}

/**
 * Saved values start a new form, or what was typed before them would hide another GM's change.
 * @param {string} key
 * @param {Record<string, any>} [values]
 * @returns {string}
 */
export const draftKey = (key, values = {}) => `${key} ${JSON.stringify(values)}`;

/**
 * Says why a form did nothing. That is kept in the form, like what was typed there.
 * @param {HTMLFormElement} element
 * @param {string} text
 * @param {Element | null} [input] The field that it is about.
 */
function refuse(element, text, input) {
  const notes = [...element.querySelectorAll("output")];
  const place = input?.closest("form > *")?.nextElementSibling ?? notes.at(-1);
  for (const note of notes) note.textContent = note === place ? text : "";
}

/**
 * @param {HTMLInputElement} input One that the browser finds wrong.
 * @param {Slot[]} slots
 * @returns {string}
 */
function faultOf(input, slots) {
  const { name, validity, type, min, max, step } = input;
  const [slot, column] = [slots.find((each) => each.name === name), input.closest("td")?.cellIndex];
  const { field } = (slot && column !== undefined ? cellsOf(slot)[column] : slot) ?? {};
  const { title = wordFor(name), description = "" } = field ?? {};
  const number = step === "1" ? "Whole" : "Number";
  const fault = validity.valueMissing && !validity.badInput ? "Missing" : type === "number" ? number : "Unreadable";
  return t(`Form.${fault}`, { title, description, min, max });
}

/**
 * @param {object} spec
 * @param {string} spec.key Forms with different keys never share what was typed.
 * @param {Schema} spec.schema
 * @param {Record<string, any>} spec.values
 * @param {Record<string, any>} [spec.drafts] Keeps what is filled in but not submitted, by `draftKey`.
 * @param {{values: Record<string, any>, source: string}} [spec.inherited] What empty fields fall back on.
 * @param {string[]} [spec.actors] The keys to offer in fields that name actors.
 * @param {Record<string, string[]>} [spec.names] What to offer in fields that name something else.
 * @param {HTMLElement} [spec.more] Goes between the fields and the submit button.
 * @param {HTMLElement} [spec.after] Goes after the submit button.
 * @param {string} spec.label Of the submit button.
 * @param {(values: Record<string, any>, element: HTMLFormElement, pressed: HTMLElement | null) => unknown} spec.submit
 *   Gets the fields that are not empty. If it rejects, the reason shows in the form.
 * @returns {HTMLElement}
 */
export function form({ key, schema, values, drafts, inherited, actors = [], names, more, after, label, submit }) {
  const id = draftKey(key, values);
  /** @type {Slot[]} */
  const slots = Object.entries(schema.properties).map(([name, field]) => ({
    name,
    field,
    widget: WIDGETS[field.widget ?? ""] ?? WIDGETS.number,
    value: (drafts?.[id] ?? values)[name],
    inherited: inherited?.values[name] ?? field.default,
    optional: !schema.required.includes(name),
    actors,
    names: names?.[field.names ?? ""] ?? [],
  }));
  const filledIn = (/** @type {HTMLFormElement} */ element) => {
    const data = new FormData(element);
    const read = slots.map((slot) => [slot.name, slot.widget.read(data.getAll(slot.name).map(String), slot)]);
    return Object.fromEntries(read.filter(([, value]) => value !== undefined));
  };
  const onchange = (/** @type {any} */ { currentTarget }) => drafts && (drafts[id] = filledIn(currentTarget));
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    const element = /** @type {HTMLFormElement} */ (event.target);
    const wrong = /** @type {HTMLInputElement | null} */ (element.querySelector(":is(input, select):invalid"));
    wrong?.closest("details")?.setAttribute("open", "");
    wrong?.focus();
    refuse(element, wrong ? faultOf(wrong, slots) : "", wrong);
    if (wrong) return;
    const fail = (/** @type {Error} */ { cause, message }) => refuse(element, String(cause ?? message));
    const submitted = submit(filledIn(element), element, event.submitter);
    await Promise.resolve(submitted).then(() => delete drafts?.[id], fail);
  };
  const parts = schema.sentence ? [blanks(schema.sentence, slots)] : rowsOf(slots, inherited?.source);
  const lines = parts.map((part) => [part, h("output.refusal", { role: "alert" })]);
  const attributes = { "data-key": id, "aria-label": label, novalidate: true, onchange, onsubmit };
  return h("form.form", attributes, lines, more, h("button.primary", { type: "submit" }, label), after);
}
