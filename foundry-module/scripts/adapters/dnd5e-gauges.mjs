/** The totals that a dnd5e sheet shows, read from where dnd5e derives them and not from where penalties are put. */
import { hasDice } from "./bonuses.mjs";

/** @import { Gauges } from "./adapter.d.ts" */
/** @import { Hosted } from "./host.mjs" */

export const MOVEMENT_MODES = ["walk", "burrow", "climb", "fly", "swim"];

/**
 * @param {Hosted<Actor>} actor
 * @returns {Gauges}
 */
export function gauges({ items, statuses, system }) {
  const { abilities, attributes: { ac, movement }, skills, traits } = system;
  // A flat bonus gets its penalty only as it is rolled.
  const attacks = items.contents
    .flatMap((/** @type {Hosted<Item>} */ item) => item.system.activities?.getByType("attack") ?? [])
    .filter(({ attack }) => !attack.flat);
  // If a bonus has dice in it, such as Bless, the totals leave all of it out, our penalty included.
  const hidesPenalty = hasDice(JSON.stringify(system.rolls?.ability ?? system.bonuses?.abilities ?? ""));
  return {
    attack: Object.fromEntries(attacks.map((attack) => [attack.getActionType(), Number(attack.labels.modifier)])),
    defense: { ac: ac.value },
    rolls: hidesPenalty ? {} : { con: abilities.con.save.value, ath: skills.ath.total },
    speed: Object.fromEntries(MOVEMENT_MODES.map((mode) => [mode, (movement.speeds ?? movement)[mode]])),
    hasHitPoints: true,
    shows: (status) => (traits.ci?.value.has(status) ? undefined : statuses.has(status)),
  };
}
