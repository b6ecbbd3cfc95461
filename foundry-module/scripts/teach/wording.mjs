/** Puts lessons into words, so that a GM can see what "like it" means. */
import { t } from "../words.mjs";
import { actorOfCard, headingOf, itemOfCard } from "./traits.mjs";

/**
 * @param {import("./traits.mjs").Trait} trait
 * @returns {string}
 */
export function traitText([name, value]) {
  if (name.includes(".")) return t("Teach.Trait.mark", { name: name.split(".").slice(-2).join(" "), value });
  return t(`Teach.Trait.${value ? "" : "no"}${name}`, { value });
}

/**
 * @param {{as: string, level?: number}} lesson
 * @returns {string}
 */
export function meaningText({ as, level = 0 }) {
  return as === "spell" ? t("Teach.SpellOfLevel", { level }) : t(`Teach.Meaning.${as}`);
}

/**
 * @param {ChatMessage} message
 * @returns {string} Enough to find it in chat.
 */
export function cardText(message) {
  const actor = actorOfCard(message);
  const what = itemOfCard(message, actor)?.name || headingOf(message) || message.rolls[0]?.formula;
  const short = what?.replace(/^[:,]\s*/, "").replace(/^(.{40}).+/s, "$1…");
  return [actor?.name ?? message.alias, short].filter(Boolean).join(", ");
}
