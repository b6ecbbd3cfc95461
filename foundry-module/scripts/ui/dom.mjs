/** Builds elements from text, never from HTML, and redraws in place so that typing, focus and scroll survive. */

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {{[index: number]: Child, length: number, flat: Function}} Children A list, which may be nested. */
/** @typedef {{build: Function, inputs: unknown[]}} Recipe */

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput", "onsubmit", "ontoggle"]);
const CONTROLS = ["button", "input", "summary"];
// Every click on one of these is meant, however fast they come.
const REPEATABLE = ".winded-nudge, input";

const DOUBLE_PRESS_MS = 500;

/** @type {EventTarget | null} */
let lastClicked = null;
/** When Enter was pressed, if nothing has been typed since. */
let enteredAt = -Infinity;

/**
 * Drops the second half of a double click. It would act twice, or on whatever a redraw has put under the pointer.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  const control = /** @type {Element} */ (event.currentTarget);
  if (event.detail < 2) lastClicked = control;
  else if (control !== lastClicked || !control.matches(REPEATABLE)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/**
 * Does the same for Enter, whether it is held down or pressed twice.
 * @param {Event & Partial<KeyboardEvent>} event A key, or a change to a field.
 */
function dropSecondEnter(event) {
  const isNudge = /** @type {Element} */ (event.currentTarget).matches(".winded-nudge");
  const isSecond = event.repeat || (!isNudge && event.timeStamp - enteredAt < DOUBLE_PRESS_MS);
  if (event.key === "Enter" && isSecond) event.preventDefault();
  enteredAt = event.key === "Enter" ? event.timeStamp : -Infinity;
}

/**
 * @param {string} selector A tag, then any classes: "button.small".
 * @param {Record<string, any>} [attributes] Handlers too. `data-key` tells an element from its siblings.
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const element = document.createElement(tag);
  if (CONTROLS.includes(tag)) {
    element.addEventListener("click", dropSecondClick);
    for (const type of ["keydown", "input"]) element.addEventListener(type, dropSecondEnter);
  }
  if (classes.length) element.className = classes.map((name) => `winded-${name}`).join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(.../** @type {any[]} */ (children).flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, any>} [attributes]
 * @returns {HTMLElement}
 */
export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {string} classes As in a selector.
 * @param {string} title
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function section(classes, title, children) {
  return h(`section.${classes}`, {}, h("h4", {}, title), children);
}

/**
 * @param {Child} summary
 * @param {Child} content
 * @param {Record<string, any>} [attributes]
 * @returns {HTMLElement}
 */
export function fold(summary, content, attributes) {
  return h("details", attributes, h("summary", {}, summary), content);
}

/**
 * A list that shows a setting, as opposed to one that a form will read.
 * @param {string} label
 * @param {[value: string, text: string][]} choices
 * @param {string} chosen
 * @param {(value: any) => unknown} choose
 * @returns {HTMLElement}
 */
export function chooser(label, choices, chosen, choose) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const onchange = (/** @type {any} */ event) => choose(event.target.value);
  return h("label.field", {}, h("span", {}, label), h("select", { onchange, "data-live": true }, options));
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {Record<string, any>} [attributes]
 * @returns {HTMLElement}
 */
export function tick(label, checked, change, attributes) {
  const onchange = (/** @type {any} */ event) => change(event.target.checked);
  const input = h("input", { type: "checkbox", checked, onchange, "data-live": true, ...attributes });
  return h("label.tick", {}, input, label);
}

/** What the children of each element from `memoized` are built from. @type {WeakMap<Node, Recipe>} */
const recipes = new WeakMap();

/**
 * Leaves an element's children for `redraw` to build, which it does only if an input differs from the last time.
 * @template {unknown[]} Inputs
 * @param {HTMLElement} element It has no children yet.
 * @param {(...inputs: Inputs) => Child} build It must show nothing that can change while the inputs stay the same.
 * @param {Inputs} inputs
 * @returns {HTMLElement}
 */
export function memoized(element, build, ...inputs) {
  recipes.set(element, { build, inputs });
  return element;
}

/** @param {Element} element Its children are built, if it came from `memoized`. */
function fill(element) {
  const recipe = recipes.get(element);
  if (recipe) element.append(...h("div", {}, recipe.build(...recipe.inputs)).childNodes);
}

/**
 * @param {any} node
 * @returns {string}
 */
const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0] ?? ""}`;

/**
 * Makes the children of `parent` look like `wanted`, keeping every element that can be kept.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function redraw(parent, wanted) {
  const focused = /** @type {any} */ (document.activeElement);
  const old = Map.groupBy([...parent.childNodes], identity);
  const nodes = wanted.map((node) => {
    const kept = old.get(identity(node))?.shift();
    if (kept) return patch(kept, node);
    if (node instanceof Element) [node, ...node.querySelectorAll("*")].forEach(fill);
    return node;
  });
  for (const stale of [...old.values()].flat()) stale.remove();
  let place = parent.firstChild;
  for (const node of nodes) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
  // An element loses the focus when it is moved.
  if (focused?.isConnected && focused !== document.activeElement) focused.focus();
  // A form is replaced once it is saved, and hands the focus on to its successor.
  if (!focused?.form || focused.isConnected) return;
  const successor = [...parent.querySelectorAll("form")].find(({ ariaLabel }) => ariaLabel === focused.form.ariaLabel);
  /** @type {HTMLElement} */ (successor?.elements[[...focused.form.elements].indexOf(focused)])?.focus();
}

/**
 * Only attributes are copied. Browsers keep what was typed over a changed `value` attribute.
 * An `output` keeps what its form has written in it.
 * @param {any} node
 * @param {any} model
 * @returns {Node}
 */
function patch(node, model) {
  if (node.nodeName === "OUTPUT") return node;
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  for (const { name } of [...node.attributes]) {
    if (name !== "open" && !model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  for (const handler of HANDLERS) node[handler] = model[handler];
  const [had, recipe] = [recipes.get(node), recipes.get(model)];
  if (recipe && had?.build === recipe.build && recipe.inputs.every((input, i) => input === had.inputs[i])) return node;
  if (recipe) recipes.set(node, recipe);
  else recipes.delete(node);
  fill(model);
  const live = model.dataset.live !== undefined && (model.type === "checkbox" ? "checked" : "value");
  const state = live && model[live];
  redraw(node, [...model.childNodes]);
  if (live && node[live] !== state) node[live] = state;
  return node;
}
