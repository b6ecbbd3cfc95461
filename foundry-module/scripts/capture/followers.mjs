/** Brings those who fight without a place in the tracker into the combat around them. */
import { save, setting } from "../settings.mjs";
import { combatantsOf, fightOf, keyOf } from "../world/actors.mjs";
import { reportCombatants } from "./turns.mjs";

/**
 * @param {Actor} actor Who is about to be reported as attacking or casting.
 * @param {ChatMessage} message The card that says so.
 */
export function enlist(actor, { flags, speaker }) {
  const [key, combat] = [keyOf(actor), fightOf(actor, speaker.scene)];
  // A card that is read late may be older than the combat.
  const { at } = flags.winded ?? {};
  if (!combat?.id || (at !== undefined && at?.combat !== combat.id) || combatantsOf(combat).includes(key)) return;
  const others = setting("followers").filter(([other, joined]) => other !== key && game.combats.has(joined));
  save("followers", [...others, [key, combat.id]]);
  reportCombatants(combat);
}
