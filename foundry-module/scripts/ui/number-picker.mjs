/** A list of the numbers on the world's sheets with their present values, beside a field for the chosen one's path. */
import { adapter } from "../adapters/index.mjs";
import { mirror } from "../link/mirror.mjs";
import { t } from "../words.mjs";
import { actorOf, party } from "../world/actors.mjs";
import { numberAt, numberPaths } from "../world/number-paths.mjs";
import { numberOn } from "../write/numbers.mjs";
import { h } from "./dom.mjs";

/** @returns {Actor[]} The world's actors, with the selected tokens' and the party first. */
function samples() {
  const selected = (canvas?.tokens?.controlled ?? []).flatMap(({ actor }) => actor ?? []);
  return [...selected, ...party().flatMap((key) => actorOf(key) ?? []), ...game.actors];
}

/**
 * @param {Actor} actor
 * @param {string} name
 * @returns {boolean} Whether a track can be that number. Hit points cannot, as Winded deals damage to them.
 */
function canWrite(actor, name) {
  if (Object.values(adapter().hitPoints(actor) ?? {}).includes(name)) return false;
  return !!numberOn(actor, name)?.named || numberAt(actor._source, name) !== undefined;
}

/**
 * @param {Record<string, any>} options A rule set's.
 * @returns {{name: string, isWritten: boolean}[]} The numbers on the sheet that they name, if it is a GM's own track.
 */
export function numbersChosenIn(options) {
  const fields = (mirror.house?.schemas.families ?? []).flatMap((family) => Object.entries(family.options.properties));
  return fields
    .filter(([field, { widget }]) => widget?.endsWith("_number") && options[field])
    .map(([field, { widget }]) => ({ name: options[field], isWritten: widget === "stored_number" }));
}

/**
 * @param {{name: string, isWritten: boolean}} chosen
 * @returns {string | undefined} What is wrong with choosing that number, if anything.
 */
export function faultOfNumber({ name, isWritten }) {
  const holders = samples().filter((actor) => numberOn(actor, name));
  if (!holders.length) return game.actors.size ? t("Track.NoNumber", { name }) : undefined;
  return isWritten && !holders.some((actor) => canWrite(actor, name)) ? t("Track.NotStored", { name }) : undefined;
}

/**
 * @param {string} name
 * @returns {string[]} Its parts as words: "Abilities", "Con" and "Value" for `system.abilities.con.value`.
 */
function wordsOf(name) {
  const parts = name.replace(/^system\./, "").split(".");
  return parts.map((part) => part[0].toUpperCase() + part.slice(1).replace(/([a-z])([A-Z])/g, "$1 $2"));
}

/**
 * @param {import("./form.mjs").Slot} slot
 * @param {boolean} isWritten Whether to offer only the numbers that Winded can write.
 * @returns {HTMLElement}
 */
export function numberPicker({ name, value = "" }, isWritten) {
  const named = adapter().numbers ?? {};
  const aliases = Object.values(named).map(({ path }) => path);
  const actor = samples().find((each) => !value || numberOn(each, value)) ?? samples()[0];
  const paths = actor ? numberPaths(actor).filter((path) => !aliases.includes(path)).sort() : [];
  const offered = actor ? [...Object.keys(named), ...paths].filter((each) => !isWritten || canWrite(actor, each)) : [];
  const option = (/** @type {string} */ each) => {
    const shown = { label: wordsOf(each).join(" › "), who: actor.name, value: numberOn(actor, each)?.value ?? 0 };
    return h("option", { value: each, selected: each === value }, t("Track.Number", shown));
  };
  const groups = [...Map.groupBy(offered, (each) => wordsOf(each)[0])].map(([label, names]) =>
    h("optgroup", { label }, names.map(option)));
  const path = /** @type {HTMLInputElement} */ (h("input", {
    type: "text",
    name,
    value,
    placeholder: t("Track.OrPath"),
    onchange: () => void (list.value = path.value.trim()),
  }));
  const onchange = () => void (path.value = list.value);
  const list = /** @type {HTMLSelectElement} */ (h("select", { onchange }, h("option", { value: "" }, "—"), groups));
  return h("span.picker", {}, list, path);
}
