/** What the GM has said that cards count as. It is a world setting, as players can write their own cards' flags. */
import { removedBy } from "../adapters/rests.mjs";
import { setSetting, setting } from "../settings.mjs";
import { t } from "../words.mjs";
import { actorOf } from "../world/actors.mjs";
import { actorOfCard, hasAll, itemOfCard, traitsOf } from "./traits.mjs";

/** @import { Deed, Report } from "../adapters/adapter.d.ts" */
/** @import { Trait } from "./traits.mjs" */

/**
 * @typedef {object} Lesson
 * @property {string} card The id of the card that it was taught on.
 * @property {keyof typeof MEANINGS} as
 * @property {number} [level] The spell's level.
 * @property {string} [actor] Who acts on that card, if it names nobody.
 * @property {Trait[]} like What other cards must have to count the same. Empty for that card alone.
 * @property {number} after It holds for cards created after this time, so that old chat never begins to count.
 */

/** @satisfies {Record<string, Deed | null>} */
export const MEANINGS = /** @type {const} */ ({
  melee: { type: "attack", ranged: false },
  ranged: { type: "attack", ranged: true },
  spell: { type: "cast", level: 0 },
  action: { type: "action" },
  shortRest: { type: "rest", long: false, hours: 1 },
  longRest: { type: "rest", long: true, hours: 8 },
  nothing: null,
});

/** A world keeps this many lessons for single cards, and as many for kinds of card. */
const MOST_LESSONS = 100;

/**
 * @param {ChatMessage} message
 * @returns {Lesson | undefined} The one taught on this card; else the most exact, and of those the latest.
 */
export function lessonFor(message) {
  const own = setting("lessons").find(({ card }) => card === message.id);
  const created = message._stats.createdTime ?? Infinity;
  const general = setting("lessons").filter(({ like, after }) => like.length && created > after);
  if (own || !general.length) return own;
  const traits = traitsOf(message);
  return general.filter(({ like }) => hasAll(traits, like)).sort((a, b) => a.like.length - b.like.length).at(-1);
}

/**
 * @param {ChatMessage} message
 * @returns {Report | null | undefined} Undefined if nothing was taught, and null if the card counts as nothing.
 */
export function taughtReport(message) {
  const lesson = lessonFor(message);
  if (!lesson) return undefined;
  const actor = actorOfCard(message) ?? (lesson.card === message.id ? actorOf(lesson.actor ?? "") : null);
  const deed = MEANINGS[lesson.as];
  if (!actor || !deed) return null;
  const item = itemOfCard(message, actor);
  if (deed.type === "rest") return { actor, item, deeds: [{ ...deed, removed: removedBy(message) }] };
  const spell = { level: lesson.level ?? 0, name: item?.name };
  return { actor, item, deeds: [deed.type === "cast" ? { ...deed, ...spell } : deed] };
}

/**
 * Stores a lesson, in place of any other for the same cards.
 * @param {Omit<Lesson, "after">} lesson
 * @param {Lesson} [known] What held for its card so far. With the same meaning, the GM is correcting its reach.
 * @returns {Promise<void>} Rejects if there is no room.
 */
export async function teach(lesson, known) {
  const { card, like, as, level } = lesson;
  const corrected = like.length && known?.as === as && known.level === level ? known.like : like;
  const replaced = [like, corrected].map((traits) => JSON.stringify(traits));
  const others = setting("lessons")
    .filter((old) => old.like.length && !replaced.includes(JSON.stringify(old.like)))
    // What was taught of the cards like this one still holds for them.
    .map((old) => (old.card === card ? { ...old, card: "" } : old));
  if (like.length && others.length >= MOST_LESSONS) throw new Error(t("Teach.Full", { most: MOST_LESSONS }));
  const recent = setting("lessons")
    .filter((old) => !old.like.length && old.card !== card && game.messages.has(old.card))
    .slice(1 - MOST_LESSONS);
  await setSetting("lessons", [...others, ...recent, { ...lesson, after: latestCardTime() }]);
}

/** @returns {number} */
function latestCardTime() {
  return game.messages.contents.reduce((latest, { _stats }) => Math.max(latest, _stats.createdTime ?? 0), 0);
}

/**
 * Imports lessons. Those that the world already has, and those for a single card, stay as they are.
 * @param {Pick<Lesson, "as" | "level" | "like">[]} lessons
 * @returns {Promise<void>}
 */
export function replaceLessons(lessons) {
  const gist = (/** @type {typeof lessons[0]} */ { as, level, like }) => JSON.stringify([as, level, like]);
  const known = new Map(setting("lessons").map((old) => [gist(old), old]));
  const general = lessons.map((lesson) => known.get(gist(lesson)) ?? { ...lesson, card: "", after: latestCardTime() });
  return setSetting("lessons", [...general, ...setting("lessons").filter(({ like }) => !like.length)]);
}

/**
 * @param {Lesson} lesson
 * @returns {Promise<void>}
 */
export function forget(lesson) {
  return setSetting("lessons", setting("lessons").filter((other) => JSON.stringify(other) !== JSON.stringify(lesson)));
}
