/** Chooses the adapter for the game system. */
import { dnd5e } from "./dnd5e.mjs";
import { generic } from "./generic.mjs";
import { pf2e } from "./pf2e.mjs";

/** @import { Adapter } from "./adapter.d.ts" */

/** @type {Record<string, Adapter>} */
const BY_SYSTEM = { dnd5e, pf2e, sf2e: pf2e };

/** @returns {Adapter} The adapter for this world's game system. */
export function adapter() {
  return BY_SYSTEM[game.system.id] ?? generic;
}
