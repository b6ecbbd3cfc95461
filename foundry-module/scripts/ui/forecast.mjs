/** "Try on my party": tells the bridge who the heroes are, and shows the page that it draws of them. */
import { adapter } from "../adapters/index.mjs";
import { eventsOf } from "../capture/reading.mjs";
import { descriptionOf } from "../capture/sheets.mjs";
import { ask, isConnected } from "../link/link.mjs";
import { attempt } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { actorOf, formOf, party } from "../world/actors.mjs";
import { openDialog } from "./dialog.mjs";
import { button, chooser, h, redraw } from "./dom.mjs";
import { numbersChosenIn } from "./number-picker.mjs";

/** @import { Forecast } from "../wire.d.ts" */
/** @import { Rules } from "./controls.mjs" */

/** How the GM has said that each hero fights. @type {Record<string, string>} */
const habits = {};
/** What the open window is drawn in. @type {Element | null | undefined} */
let root;
let asked = 0;

/**
 * @param {string} key
 * @param {string[]} numbers The numbers on its sheet that the rules being edited need.
 * @returns {object}
 */
function hero(key, numbers) {
  const actor = formOf(/** @type {Actor} */ (actorOf(key)));
  const means = attempt(actor, () => adapter().uses?.(actor).flatMap(({ item, deed }, index, all) => {
    const to_hit = deed.type === "attack" ? adapter().toHit?.(item) : undefined;
    const counts = item !== all[index - 1]?.item && (deed.type !== "attack" || to_hit !== undefined);
    return counts ? { name: item.name.slice(0, 200), event: eventsOf(deed, key, item)[0], to_hit } : [];
  }));
  const slots = attempt(actor, () => adapter().slots?.(actor));
  return { description: descriptionOf(key, numbers), means, slots, habit: habits[key] };
}

/** @param {Rules} rules */
async function show(rules) {
  const turn = ++asked;
  const draw = (/** @type {Node[]} */ ...nodes) => root && turn === asked && redraw(root, nodes);
  if (!root?.querySelector("iframe")) draw(h("p", { role: "status" }, t("Forecast.Working")));
  root?.setAttribute("aria-busy", "true");
  try {
    const numbers = Object.values(rules.options).flatMap(numbersChosenIn).map(({ name }) => name);
    /** @type {Forecast} */
    const { page, heroes } = await ask("forecast", { rules, party: party().map((key) => hero(key, numbers)) });
    const choosers = heroes.map(({ actor, name, habit, offered }) =>
      chooser(name, offered.map((each) => [each, each]), habit, (picked) => {
        habits[actor] = picked;
        show(rules);
      }));
    const srcdoc = page.replace("<html", `<html class="${root?.closest(".theme-light") ? "light" : "dark"}"`);
    // An empty `sandbox` lets the page run nothing and reach nothing.
    const frame = h("iframe", { srcdoc, sandbox: true, title: t("Forecast.Try") });
    draw(frame, h("details", {}, h("summary", {}, t("Forecast.Habits")), h("div.habits", {}, choosers)));
  } catch (error) {
    draw(h("p", { role: "alert" }, /** @type {Error} */ (error).message));
  }
  if (turn === asked) root?.removeAttribute("aria-busy");
}

/**
 * @param {() => Rules} edited Gives the rules being edited, as the fields of an `options` event.
 * @returns {HTMLElement} A second click draws in the window that is open.
 */
export function forecastButton(edited) {
  const open = async () => {
    if (!party().length) return warn(t("Forecast.NoParty"));
    if (root !== undefined) return show(edited());
    root = null;
    const frame = { title: t("Forecast.Try"), label: t("Forecast.Close"), width: 760 };
    await openDialog({ ...frame, classes: "winded-tab winded-forecast" }, (element) => {
      root = element;
      show(edited());
    });
    root = undefined;
  };
  return button(t("Forecast.Try"), open, { disabled: !isConnected() });
}
