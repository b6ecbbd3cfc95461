/** "Counts as", on a chat card's right-click menu, and the dialog that it opens. */
import { reportLesson } from "../capture/cards.mjs";
import { promptOf, reportOf } from "../capture/reading.mjs";
import { attempt } from "../trouble.mjs";
import { openDialog } from "../ui/dialog.mjs";
import { chooser, h, redraw, tick } from "../ui/dom.mjs";
import { escape, t, warnOf } from "../words.mjs";
import { actorOf, combatantsOf, nameOf, party } from "../world/actors.mjs";
import { isOwnCard } from "../write/own-cards.mjs";
import { MEANINGS, lessonFor, teach } from "./lessons.mjs";
import { actorOfCard, hasAll, tellingTraits, traitsOf } from "./traits.mjs";
import { cardText, meaningText, traitText } from "./wording.mjs";

/** @import { Child } from "../ui/dom.mjs" */
/** @import { Lesson } from "./lessons.mjs" */
/** @typedef {Omit<Lesson, "after"> & {scope: "One" | "All"}} Draft */
/** @typedef {(changes: Partial<Draft>) => void} Change */

const SPELL_LEVELS = 11;
const CARDS_COMPARED = 50;
const MATCHES_NAMED = 5;

/**
 * @param {ChatMessage} message
 * @returns {[key: string, name: string][]} Those who may have acted, its author's own first.
 */
function candidatesFor({ author }) {
  const keys = new Set([...game.combats.contents.flatMap(combatantsOf), ...party()]);
  const owned = [...keys].filter((key) => author && actorOf(key)?.testUserPermission(author, "OWNER"));
  return [...new Set([...owned, ...keys])].map((key) => [key, nameOf(actorOf(key))]);
}

/**
 * @param {ChatMessage} message
 * @param {Draft} draft
 * @param {Change} change
 * @returns {Child} What "like it" means, and which of the latest cards that takes in.
 */
function likeness(message, { like }, change) {
  const traits = traitsOf(message);
  const ticks = traits.map((trait) => tick(traitText(trait), hasAll(like, [trait]), (ticked) =>
    change({ like: traits.filter((other) => (other === trait ? ticked : hasAll(like, [other]))) })));
  const latest = game.messages.contents.slice(-CARDS_COMPARED).filter((card) => card.isContentVisible);
  const matches = latest.filter((card) => actorOfCard(card) && hasAll(traitsOf(card), like));
  const names = [...new Set(matches.map(cardText))].slice(-MATCHES_NAMED);
  const counts = { count: matches.length, of: latest.length };
  return [
    h("fieldset.group", {}, h("legend", {}, t("Teach.Like")), h("div.ticks", {}, ticks)),
    h("p", { role: "status" }, like.length ? t("Teach.Matches", counts) : t("Teach.NoneTicked")),
    like.length > 0 && h("ul.reasons", {}, names.map((name) => h("li", {}, name))),
  ];
}

/**
 * @param {ChatMessage} message
 * @param {Draft} draft
 * @param {Change} change
 * @returns {HTMLElement}
 */
function form(message, draft, change) {
  /** @type {(key: string, choices: [string, string][], field: "as" | "level" | "actor" | "scope") => HTMLElement} */
  const choose = (key, choices, field) => h("div", { "data-key": key },
    chooser(t(`Teach.${key}`), choices, String(draft[field]), (value) => change({ [field]: value })));
  const named = actorOfCard(message);
  const candidates = candidatesFor(message);
  const meanings = named || candidates.length ? Object.keys(MEANINGS) : ["nothing"];
  return h(
    "div.tab.teach",
    {},
    h("b", {}, cardText(message)),
    choose("As", meanings.map((name) => [name, t(`Teach.Meaning.${name}`)]), "as"),
    draft.as === "spell" && choose("Level", Array.from({ length: SPELL_LEVELS }, (_, n) => [`${n}`, `${n}`]), "level"),
    named
      ? choose("For", [["One", t("Teach.One")], ["All", t("Teach.All")]], "scope")
      : [
        candidates.length > 0 && choose("Who", candidates, "actor"),
        h("p.hint", {}, t(candidates.length ? "Teach.Nobody" : "Teach.NoCandidate")),
      ],
    draft.scope === "All" && likeness(message, draft, change),
  );
}

/**
 * @param {import("../adapters/adapter.d.ts").Deed} [deed]
 * @returns {Lesson["as"]} The nearest choice, or the commonest.
 */
function meaningOf(deed) {
  if (deed?.type === "attack" && deed.ranged) return "ranged";
  if (deed?.type === "rest") return deed.long ? "longRest" : "shortRest";
  if (deed?.type === "cast") return "spell";
  return deed?.type === "action" ? "action" : "melee";
}

/**
 * @param {ChatMessage} message
 * @returns {Draft} What it counts as now.
 */
function firstDraft(message) {
  const known = lessonFor(message);
  const named = actorOfCard(message);
  const deed = reportOf(message)?.deeds[0];
  const actor = named ? undefined : known?.actor ?? candidatesFor(message)[0]?.[0];
  return {
    card: message.id ?? "",
    as: known?.as ?? (named || actor ? meaningOf(deed) : "nothing"),
    level: deed?.type === "cast" ? deed.level : 1,
    actor,
    like: known?.like.length ? known.like : tellingTraits(traitsOf(message)),
    scope: known?.card === message.id && known?.like.length ? "All" : "One",
  };
}

/**
 * @param {ChatMessage} message
 * @returns {Promise<void>}
 */
async function askWhatItCountsAs(message) {
  const draft = firstDraft(message);
  const isAnswered = await openDialog({ title: t("Teach.Title"), label: t("Teach.Save"), width: 400 }, (root) => {
    /** @type {Change} */
    const change = (changes) => redraw(root, [form(message, Object.assign(draft, changes), change)]);
    change({});
  });
  if (!isAnswered) return;
  const { scope, like, level, ...lesson } = draft;
  const spell = lesson.as === "spell" && { level: Number(level) };
  try {
    await teach({ ...lesson, ...spell, like: scope === "All" ? like : [] }, lessonFor(message));
  } catch (error) {
    return warnOf(error);
  }
  if (game.messages.has(lesson.card) && !(await reportLesson(message))) return;
  ui.notifications?.info(escape(t("Teach.Done", { card: cardText(message), meaning: meaningText(draft) })));
}

/**
 * Adds the menu entry, on the hook `getChatMessageContextOptions`.
 * @param {unknown} _log
 * @param {object[]} entries
 */
export function addToMenu(_log, entries) {
  const cardAt = (/** @type {HTMLElement} */ item) => game.messages.get(item.dataset.messageId ?? "");
  const visible = (/** @type {HTMLElement} */ item) => {
    const message = cardAt(item);
    return game.user.isGM && !!message?.isContentVisible && !isOwnCard(message) && !promptOf(message);
  };
  const open = (/** @type {HTMLElement} */ item) => {
    const message = cardAt(item);
    if (message) attempt(message, () => askWhatItCountsAs(message));
  };
  const [label, icon] = ["WINDED.Teach.Menu", "fa-solid fa-lungs"];
  entries.push(game.release.generation >= 14
    ? { label, icon, visible, onClick: (/** @type {Event} */ _event, /** @type {HTMLElement} */ item) => open(item) }
    : { name: label, icon: `<i class="${icon}"></i>`, condition: visible, callback: open });
}
