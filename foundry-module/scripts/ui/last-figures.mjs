/** The bridge's last figures, kept so that a page which opens with no bridge has something to show. */
import { mirror } from "../link/mirror.mjs";
import { keep, kept } from "../storage.mjs";
import { combatantsOf, party } from "../world/actors.mjs";

/** @returns {string} The module's version. Another may not understand these figures. */
const installed = () => /** @type {any} */ (game.modules.get("winded")).version;

/** Only the Roster's actors, as the queue needs the same storage. */
export function keepFigures() {
  const { house, heardAt } = mirror;
  if (!house || heardAt < kept("figures")?.heardAt) return;
  const { rules, options, preset, rows, chosen, schemas } = house;
  const listed = new Set([...party(), ...game.combats.contents.flatMap(combatantsOf)]);
  const conditions = [...mirror.conditions].filter(([key]) => listed.has(key));
  const inForce = { rules, options, preset, rows, chosen, schemas };
  keep("figures", { version: installed(), heardAt, conditions, house: inForce });
}

/** @returns {void} */
export function recallFigures() {
  const { version, heardAt, conditions, house } = kept("figures") ?? {};
  if (!house || version !== installed()) return;
  Object.assign(mirror, { heardAt, house, conditions: new Map(conditions) });
}
