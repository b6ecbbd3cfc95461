/** "Try on my party": tells the bridge who the heroes are, and shows the page that it draws of them. */
import { adapter } from "../adapters/index.mjs";
import { eventsOf } from "../capture/reading.mjs";
import { descriptionOf } from "../capture/sheets.mjs";
import { ask, isConnected } from "../link/link.mjs";
import { attempt } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { actorOf, formOf, party } from "../world/actors.mjs";
import { openDialog } from "./dialog.mjs";
import { button, chooser, fold, h, redraw } from "./dom.mjs";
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

/**
 * @param {"forecast" | "journey"} what The ask.
 * @param {() => object | Promise<object>} details
 * @param {(answer: Forecast) => Node[]} [below] Draws what goes under the page.
 */
async function show(what, details, below = () => []) {
  const turn = ++asked;
  const draw = (/** @type {Node[]} */ ...nodes) => root && turn === asked && redraw(root, nodes);
  if (!root?.querySelector("iframe")) draw(h("p", { role: "status" }, t(`Forecast.Working.${what}`)));
  root?.setAttribute("aria-busy", "true");
  try {
    /** @type {Forecast} */
    const answer = await ask(what, await details());
    const isLight = root?.closest(".theme-light, .theme-dark")?.matches(".theme-light");
    const srcdoc = answer.page.replace("<html", `<html class="${isLight ? "light" : "dark"}"`);
    // An empty `sandbox` lets the page run nothing and reach nothing.
    draw(h("iframe", { srcdoc, sandbox: true, title: t("Forecast.Try") }), ...below(answer));
  } catch (error) {
    draw(h("p", { role: "alert" }, /** @type {Error} */ (error).message));
  }
  if (turn === asked) root?.removeAttribute("aria-busy");
}

/** @param {Rules | Promise<Rules>} edited */
function showTrials(edited) {
  const details = async () => {
    const rules = await edited;
    const numbers = Object.values(rules.options).flatMap(numbersChosenIn).map(({ name }) => name);
    return { rules, party: party().map((key) => hero(key, numbers)) };
  };
  show("forecast", details, ({ heroes }) => {
    const choosers = heroes.map(({ actor, name, habit, offered, labels }) =>
      chooser(name, offered.map((each, n) => [each, labels[n]]), habit, (picked) => {
        habits[actor] = picked;
        showTrials(edited);
      }));
    return [fold(t("Forecast.Habits"), h("div.habits", {}, choosers))];
  });
}

/**
 * @param {() => unknown} draw Called once the window is open. A second click draws in the same window.
 * @returns {Promise<unknown>}
 */
async function inWindow(draw) {
  if (!party().length) return warn(t("Forecast.NoParty"));
  if (root !== undefined) return draw();
  root = null;
  const frame = { title: t("Forecast.Try"), label: t("Forecast.Close"), width: 760 };
  await openDialog({ ...frame, classes: "winded-tab winded-forecast" }, (element) => {
    root = element;
    draw();
  });
  root = undefined;
}

/**
 * @param {object} event A day of travel.
 * @param {number} days
 */
export function showJourney(event, days) {
  inWindow(() => show("journey", () => ({ event, days })));
}

/**
 * @param {() => Rules | Promise<Rules>} edited Gives the rules being edited, as the fields of an `options` event.
 * @returns {HTMLElement}
 */
export function forecastButton(edited) {
  return button(t("Forecast.Try"), () => inWindow(() => showTrials(edited())), { disabled: !isConnected() });
}
