/** The History view: each event, the reason for each change, and the way to take it back. */
import { isConnected } from "../link/link.mjs";
import { queuedEvents } from "../link/outbox.mjs";
import { t } from "../words.mjs";
import { actorOf, nameOf } from "../world/actors.mjs";
import { override } from "./controls.mjs";
import { button, h } from "./dom.mjs";
import { history, loadHistory } from "./history-pages.mjs";

/** @import { Entry, WindedEvent } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */

const ENTRIES_AT_A_TIME = 50;
const NOTICES_UNFOLDED = 5;
// Sheets, ticks of the clock, and what a card reports in case a rule asks.
const ONLY_FACTS = /^(sheet|tick):|:(use|hit_damage)(:|$)/;
// Two corrections with these in common take back the same event, or replace the same ruling.
const SUBJECT = ["type", "event", "overrules", "actor", "ruling", "at"];

/**
 * @param {string} label
 * @param {WindedEvent} event
 * @returns {HTMLElement} A button that sends the event, and cannot send it again while it is queued.
 */
function sender(label, event) {
  const disabled = queuedEvents().some((queued) => SUBJECT.every((field) => queued[field] === event[field]));
  return button(t(disabled ? `${label}Queued` : label), () => override(event), { disabled });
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
 * @param {Entry} entry
 * @returns {HTMLElement}
 */
function entryItem(view, { id, seq, text: title, notices, undoable, void: isVoid, travel }) {
  const byActor = [...Map.groupBy(notices, ({ actor }) => actor).values()].flat();
  // A march has dozens of rolls: folded, it shows what came of them.
  const changes = byActor.filter(({ key }) => key === "new_condition");
  const ends = [...new Map(changes.map((notice) => [`${notice.actor} ${notice.values.rule}`, notice])).values()];
  const news = byActor.filter(({ kind }) => kind === "change" || kind === "warning");
  const isLong = travel && byActor.length > NOTICES_UNFOLDED && ends.length > 0;
  const foremost = isLong ? ends : [...new Set([...ends, ...news, ...byActor])].slice(0, NOTICES_UNFOLDED);
  const shown = view.unfolded.includes(seq) ? byActor : byActor.filter((notice) => foremost.includes(notice));
  const lines = shown.map(({ actor, text, kind, fix }, index) => {
    // An id that begins as that of a card's event tells who may hear of it.
    const event = fix && { ...fix, id: `${(fix.overrules ?? id).slice(0, 64)}:overrule:${foundry.utils.randomID()}` };
    const overrule = event && !isVoid && sender("History.Overrule", event);
    const name = nameNowOrOnce(actor);
    const named = index ? actor === shown[index - 1].actor : undoable && title.startsWith(name);
    return h(`li.notice.${kind}`, {}, h("span", {}, !named && h("b", {}, `${name}: `), text), overrule);
  });
  const hidden = notices.length - shown.length;
  const unfold = () => view.set({ unfolded: [...view.unfolded, seq] });
  const undo = undoable && !isVoid && sender("History.Undo", { type: "undo", event: id });
  return h(
    `li.entry.${isVoid ? "void" : ""}.${undoable || notices.length ? "" : "quiet"}`,
    { "data-key": seq },
    h("div.heading", {}, h("span.title", {}, title), undo),
    lines.length > 0 && h("ul.notices", {}, lines),
    hidden > 0 && button(t("History.Unfold", { count: hidden }), unfold, { class: "winded-link" }),
  );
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
    return entry === day[0] ? { ...entry, notices: day.flatMap(({ notices }) => notices) } : [];
  });
}

/**
 * @param {View} view
 * @returns {Child}
 */
export function historyView(view) {
  const entries = withDaysJoined(history.entries).filter(({ id, notices }) => notices.length || !ONLY_FACTS.test(id));
  const count = view.historyPages * ENTRIES_AT_A_TIME;
  const older = async () => {
    if (entries.length < count + ENTRIES_AT_A_TIME && history.hasOlder) await loadHistory(true);
    view.set({ historyPages: view.historyPages + 1 });
  };
  return [
    entries.length
      ? h("ol.history", {}, entries.slice(0, count).map((entry) => entryItem(view, entry)))
      : h("p.hint", {}, t(isConnected() ? "History.Empty" : "Link.NeedsBridge")),
    (entries.length > count || history.hasOlder) && button(t("History.Older"), older),
  ];
}
