/** dnd5e's exhaustion. The level that counts is on an effect, which follows a moment after the number is written. */
import { onHook } from "../trouble.mjs";

/** @import { Hosted } from "./host.mjs" */

const PATH = "system.attributes.exhaustion";
const MINUTES_IN_A_DAY = 24 * 60;

/** The UUIDs of the actors whose effect has yet to follow their number. @type {Set<string>} */
const settling = new Set();
/** Each actor's latest rest in this browser. @type {Map<unknown, {was: number, stored: number, result: any}>} */
const rests = new Map();

/** @type {(data: object) => any} */
const levelIn = (data) => foundry.utils.getProperty(data, PATH);

/** @type {import("./adapter.d.ts").NamedNumber} */
export const exhaustion = {
  // The sixth level is death, so a stage stops at the fifth.
  most: 5,
  top: () => CONFIG.DND5E.conditionTypes.exhaustion.levels,
  path: PATH,
  read: levelIn,
  // In dnd5e 6 the stored number can be stale, and Foundry would drop a write that happens to equal it.
  set: (/** @type {any} */ actor, level) => actor.update({ [PATH]: level }, { diff: false }),
  isSettling: ({ uuid }) => settling.has(uuid),
};

/**
 * @param {Hosted<Actor>} actor
 * @returns {import("./adapter.d.ts").Sheet} What the rules of exhaustion need to know of the actor and its world.
 */
export function enduranceOf({ system: { abilities, traits } }) {
  const resisted = [...traits?.dr?.value ?? [], ...traits?.di?.value ?? []];
  const resists = ["cold", "fire"].filter((type) => resisted.includes(type) || resisted.includes("ALL"));
  const longRest = CONFIG.DND5E.restTypes.long.duration[game.settings.get("dnd5e", "restVariant")];
  return {
    con_mod: abilities?.con?.mod,
    resists: resists.length ? resists : undefined,
    edition: game.settings.get("dnd5e", "rulesVersion") === "legacy" ? 2014 : 2024,
    deadly_exhaustion: exhaustion.top(),
    slow_rests: longRest >= MINUTES_IN_A_DAY || undefined,
  };
}

/** @type {(levels: number) => Record<string, number>} A track may have the number by its name or by its path. */
const byBothNames = (levels) => ({ exhaustion: levels, [PATH]: levels });

/**
 * The rest's card also counts a write that Foundry has dropped, as it does with one that equals what is stored.
 * @param {string | undefined} uuid An actor whose rest has just ended in this browser.
 * @returns {Record<string, number>} How many levels that rest took off.
 */
export function takenByRest(uuid) {
  const { was = 0, stored, result } = rests.get(uuid) ?? {};
  rests.delete(uuid);
  // It is read only now, as other modules may have changed it.
  const now = levelIn(result?.updateData ?? {}) ?? stored;
  return byBothNames(now === stored ? 0 : was - now);
}

/**
 * @param {Hosted<ChatMessage>} card A rest's card.
 * @returns {Record<string, number>} What it says that the rest took off each number.
 */
export function shownAsTaken({ system }) {
  /** @type {{keyPath: string, delta: number}[]} */
  const deltas = system.deltas?.actor ?? [];
  const taken = Object.fromEntries(deltas.map(({ keyPath, delta }) => [keyPath, -delta]));
  return { ...byBothNames(taken[PATH]), ...taken };
}

/** Runs once in every browser. */
export function watchExhaustion() {
  onHook("dnd5e.preRestCompleted", (actor, result) => {
    rests.set(actor.uuid, { was: levelIn(actor), stored: levelIn(actor._source), result });
  });
  onHook("updateActor", (actor, changed) => {
    const level = levelIn(changed);
    if (Number.isFinite(level) && Math.min(level, exhaustion.top()) !== levelIn(actor)) settling.add(actor.uuid);
  });
  for (const action of /** @type {const} */ (["create", "update", "delete"])) {
    onHook(`${action}ActiveEffect`, (/** @type {any} */ { parent, statuses }) => {
      if (statuses.has("exhaustion")) settling.delete(parent?.uuid);
    });
  }
}
