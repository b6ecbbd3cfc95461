/** The History view: each event, the reason for each change, and the way to take it back. */
import { gistOf, isNews } from "../gist.mjs";
import { isConnected } from "../link/link.mjs";
import { queuedEvents } from "../link/outbox.mjs";
import { t } from "../words.mjs";
import { actorOf, nameOf, party } from "../world/actors.mjs";
import { override } from "./controls.mjs";
import { button, chooser, fold, h, memoized } from "./dom.mjs";
import { history, loadHistory } from "./history-pages.mjs";

/** @import { Entry, House, Notice, WindedEvent } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */

const ENTRIES_AT_A_TIME = 50;
const ACTORS_UNFOLDED = 6;
// Sheets, ticks of the clock, and what a card reports in case a rule asks.
const ONLY_FACTS = /^(sheet|tick):|:(use|hit_damage)(:|$)/;
// Two corrections with these in common take back the same event, or replace the same ruling.
const SUBJECT = ["type", "event", "overrules", "actor", "ruling", "at"];

/**
 * @param {string} label
 * @param {WindedEvent} event
 * @param {string} [idStart] How the id that it gets at each click begins.
 * @returns {HTMLElement} A button that sends the event, and cannot send it again while it is queued.
 */
function sender(label, event, idStart) {
  const disabled = queuedEvents().some((queued) => SUBJECT.every((field) => queued[field] === event[field]));
  const send = () => override(idStart ? { ...event, id: idStart + foundry.utils.randomID() } : event);
  return button(t(disabled ? `${label}Queued` : label), send, { disabled });
}

/**
 * @param {string} key
 * @returns {string} The entry that tells of an actor's deletion has its name, and is newer than any that needs it.
 */
function nameNowOrOnce(key) {
  const actor = actorOf(key);
  return (!actor && history.entries.find(({ names }) => names?.[key])?.names?.[key]) || nameOf(actor);
}

/**
 * @param {View} view
 * @param {string} key
 * @param {Child} summary
 * @param {() => Child} build It is called only once the GM unfolds it, as a big battle has thousands of lines.
 * @returns {HTMLElement}
 */
function folded(view, key, summary, build) {
  const open = view.unfolded.has(key);
  const ontoggle = (/** @type {any} */ { target }) => target.open !== open && view.unfold(key, target.open);
  return h("li", { "data-key": key }, fold(summary, open && h("ul", {}, build()), { open, ontoggle }));
}

/**
 * @param {Entry} entry
 * @param {Notice} notice
 * @param {string | false} name
 * @returns {HTMLElement}
 */
function noticeItem({ id, void: isVoid }, { actor, key, text, kind, fix }, name) {
  // An id that begins as that of a card's event tells who may hear of it.
  const overrule = fix && !isVoid && sender("History.Overrule", fix, `${(fix.overrules ?? id).slice(0, 64)}:overrule:`);
  const words = h("span", {}, name && h("b", {}, `${name}: `), text);
  return h(`li.notice.${kind}`, { "data-key": `${actor} ${key}` }, words, overrule);
}

/**
 * @param {View} view
 * @param {Entry} entry
 * @param {Notice[]} own One actor's notices.
 * @returns {Child} Each of them, or else one line that unfolds.
 */
function actorLines(view, entry, own) {
  const [name, gist] = [nameNowOrOnce(own[0].actor), gistOf(own)];
  const isNamed = entry.undoable && entry.text.startsWith(name) && entry.notices[0] === own[0];
  if (!gist) return own.map((notice, index) => noticeItem(entry, notice, !index && !isNamed && name));
  const summary = [h("b", {}, `${name}: `), gist.join(" · ") || t("History.Reasons", { count: own.length })];
  return folded(view, `${entry.seq} ${own[0].actor}`, summary, () => own.map((each) => noticeItem(entry, each, false)));
}

/**
 * @param {View} view
 * @param {string[]} routine The keys of the notices of routine recovery.
 * @param {Entry} entry
 * @returns {Child}
 */
function entryParts(view, routine, entry) {
  const { id, seq, text: title, notices, undoable, void: isVoid } = entry;
  const byActor = (/** @type {Notice[]} */ some) => [...Map.groupBy(some, ({ actor }) => actor).values()];
  const linesOf = (/** @type {Notice[][]} */ actors) => actors.map((own) => actorLines(view, entry, own));
  const recovered = byActor(notices.filter(({ key }) => routine.includes(key)));
  const isRoutine = recovered.length > 1;
  const actors = byActor(isRoutine ? notices.filter(({ key }) => !routine.includes(key)) : notices);
  if (actors.length > ACTORS_UNFOLDED) actors.sort((a, b) => Number(b.some(isNews)) - Number(a.some(isNews)));
  const others = actors.splice(ACTORS_UNFOLDED);
  const rest = Object.entries({ Others: others, Recovery: isRoutine ? recovered : [] }).map(([name, some]) => {
    const count = some.length;
    return count > 0 && folded(view, `${seq} ${name}`, t(`History.${name}`, { count }), () => linesOf(some));
  });
  const undo = undoable && !isVoid && sender("History.Undo", { type: "undo", event: id });
  return [
    h("div.heading", {}, h("span.title", {}, title), undo),
    notices.length > 0 && h("ul.notices", {}, linesOf(actors), rest),
  ];
}

/**
 * @param {Entry[]} entries
 * @param {string} key
 * @returns {Entry[]} Those that tell of this actor, with its reasons alone.
 */
function about(entries, key) {
  const name = nameNowOrOnce(key);
  // A deed that cost nothing has no reasons, and names its actor only in its title.
  const isNamedIn = (/** @type {string} */ title) =>
    title.split(name).slice(1).some((rest) => !/^[\p{L}\d]/u.test(rest));
  return entries.flatMap((entry) => {
    const notices = entry.notices.filter(({ actor }) => actor === key);
    return notices.length || isNamedIn(entry.text) ? { ...entry, notices } : [];
  });
}

/**
 * @param {View} view
 * @returns {[key: string, name: string][]} Those of whom History tells, with the party first.
 */
function actorsTold(view) {
  const keys = new Set(view.historyOf ? [view.historyOf] : []);
  for (const { notices } of history.entries) for (const { actor } of notices) keys.add(actor);
  const { compare } = new Intl.Collator(game.i18n.lang, { numeric: true });
  const heroes = party().filter((key) => keys.has(key));
  /** @type {(key: string) => [string, string]} */
  const choice = (key) => [key, nameNowOrOnce(key)];
  // Those of one name keep a fixed order, by their keys.
  const others = [...keys].sort().filter((key) => !heroes.includes(key)).map(choice);
  return [...heroes.map(choice), ...others.sort(([, a], [, b]) => compare(a, b))];
}

/**
 * @param {View} view
 * @param {string} chosen
 * @param {string} told The keys and names to choose from, as JSON, so that they can be compared with the last.
 * @returns {Child}
 */
function actorFilter(view, chosen, told) {
  const choose = (/** @type {string} */ historyOf) => view.set({ historyOf, historyPages: 1 });
  return chooser(t("History.Of"), [["", t("History.Everyone")], ...JSON.parse(told)], chosen, choose);
}

/**
 * @param {Entry[]} entries Newest first.
 * @returns {Entry[]} With each day of travel as its first entry, which takes the rest with it when it is undone.
 */
function withDaysJoined(entries) {
  const days = Map.groupBy(entries.toReversed(), ({ travel }) => travel);
  return entries.flatMap((entry) => {
    const day = entry.travel ? days.get(entry.travel) : undefined;
    if (!day) return entry;
    if (entry !== day[0]) return [];
    // The first title is the plan, and the last answer says what became of it.
    const text = [entry, ...day.slice(1).filter((leg) => !leg.void).slice(-1)].map((leg) => leg.text).join(" · ");
    return { ...entry, text, notices: day.flatMap(({ notices }) => notices) };
  });
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child}
 */
export function historyView(view, { schemas: { routine = [] } }) {
  const all = withDaysJoined(history.entries).filter(({ id, notices }) => notices.length || !ONLY_FACTS.test(id));
  const entries = view.historyOf ? about(all, view.historyOf) : all;
  const count = view.historyPages * ENTRIES_AT_A_TIME;
  const older = async () => {
    if (entries.length < count + ENTRIES_AT_A_TIME && history.hasOlder) await loadHistory(true);
    view.set({ historyPages: view.historyPages + 1 });
  };
  const told = JSON.stringify(actorsTold(view));
  const corrections = queuedEvents().filter((event) => event.event || event.overrules).map(({ id }) => id);
  const shared = [told, ...corrections, ...view.unfolded].join();
  const item = (/** @type {Entry} */ entry) => {
    const selector = `li.entry.${entry.void ? "void" : ""}.${entry.undoable || entry.notices.length ? "" : "quiet"}`;
    // The last two inputs are there so that a change to either builds the entry again.
    /** @type {(view: View, routine: string[], entry: Entry, ...others: unknown[]) => Child} */
    const build = entryParts;
    return memoized(h(selector, { "data-key": entry.seq }), build, view, routine, entry, entry.void, shared);
  };
  return [
    all.length > 0 && memoized(h("div.filter"), actorFilter, view, view.historyOf, told),
    entries.length
      ? h("ol.history", {}, entries.slice(0, count).map(item))
      : h("p.hint", {}, t(isConnected() ? "History.Empty" : "Link.NeedsBridge")),
    (entries.length > count || history.hasOlder) && button(t("History.Older"), older),
  ];
}
