/** The Roster view: everyone's fatigue, with the overrides that take one click. */
import { adapter } from "../adapters/index.mjs";
import { isConnected, link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { dateAndTime } from "../phrases.mjs";
import { t } from "../words.mjs";
import { actorOf, combatantsOf, formOf, keyOf, keyOfCombatant, nameOf, party } from "../world/actors.mjs";
import { actorEditors, moreControls, setExempt } from "./actor-panel.mjs";
import { override } from "./controls.mjs";
import { button, h, memoized, tick } from "./dom.mjs";
import { consequences, legend, meter, portrait } from "./meters.mjs";
import { circumstanceSwitches } from "./own-rules.mjs";
import { arrange, groupOf, stateOf } from "./roster-order.mjs";

/** @import { Condition, House, RuleSet } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { Member } from "./roster-order.mjs" */
/** @import { View } from "./tab.mjs" */
/**
 * @typedef {object} Roster
 * @property {Map<string, Actor>} actors
 * @property {string | null} current The key of the one whose turn it is.
 * @property {(string | null)[]} inSight The keys of those whom a folded group does not hide.
 */

const LONGEST_WITHOUT_SEARCH = 8;

/**
 * @param {House} house
 * @returns {RuleSet[]}
 */
const inForce = ({ rules, schemas }) => schemas.rules.filter(({ name }) => rules.includes(name));

/** @returns {string[]} The keys of the actors whose tokens are selected on the map. */
export function selectedActors() {
  return (canvas?.tokens?.controlled ?? []).flatMap(({ actor }) => (actor ? [keyOf(actor)] : []));
}

/**
 * @param {RuleSet} rule
 * @param {string[]} keys
 * @param {string} who
 * @returns {HTMLElement[]}
 */
function nudges({ name: rule, label, nudge }, keys, who) {
  // On a track that counts down `nudge` is negative, so that plus always raises the number that is shown.
  return [-1, 1].map((sign) => {
    const title = t(sign < 0 ? "Roster.Less" : "Roster.More", { label, nudge: Math.abs(nudge), who });
    const strain = () => keys.forEach((actor) => override({ type: "strain", actor, rule, amount: sign * nudge }));
    const amount = `${sign < 0 ? "−" : "+"}${Math.abs(nudge)}`;
    return button(amount, strain, { class: "winded-nudge", title, "aria-label": title });
  });
}

/**
 * @param {House} house
 * @param {string} key
 * @returns {HTMLElement[]} The actor's meters, with plus and minus.
 */
export function trackRows(house, key) {
  const condition = mirror.conditions.get(key);
  return (condition?.exempt ? [] : inForce(house)).map((rule) => {
    const track = condition?.tracks.find((own) => own.rule === rule.name);
    const buttons = nudges(rule, [key], nameOf(actorOf(key)));
    if (track) return meter(track, house.rules.length > 1, buttons);
    return h("div.track", {}, h("small.gauge", {}, rule.label), buttons);
  });
}

/**
 * @param {View} view
 * @param {House} house
 * @param {string[]} keys Who the panel is for.
 * @param {string[]} everyone
 * @returns {Child}
 */
function overrides(view, house, keys, everyone) {
  const exempt = keys.every((key) => mirror.conditions.get(key)?.exempt);
  const reset = () => keys.forEach((actor) => override({ type: "reset", actor }));
  return [
    h(
      "div.buttons",
      {},
      button(t("Roster.Reset"), reset, { disabled: exempt }),
      button(t(exempt ? "Roster.Include" : "Roster.Exempt"), () => keys.forEach((key) => setExempt(key, !exempt))),
    ),
    moreControls(view, [...inForce(house).map(({ set }) => set), ...house.schemas.controls], keys, everyone),
  ];
}

/**
 * @param {View} view
 * @param {string[]} keys
 * @param {boolean} isTicked
 */
function setTicked(view, keys, isTicked) {
  const others = view.ticked.filter((key) => !keys.includes(key));
  view.set({ ticked: isTicked ? [...others, ...keys] : others });
}

/**
 * A closed row is built again only when one of these changes, so it must show nothing else.
 * @param {View} view
 * @param {House} house
 * @param {string} key
 * @param {Condition | undefined} condition
 * @param {string} name
 * @param {Actor["img"]} img
 * @param {boolean} isTicked
 * @param {boolean} isFallen
 * @returns {Child}
 */
function summary(view, house, key, condition, name, img, isTicked, isFallen) {
  const open = view.open === key;
  return [
    h(
      "div.who",
      {},
      portrait({ img }),
      button(name, () => view.set({ open: open ? "" : key }), { class: "winded-name", "aria-expanded": String(open) }),
      isFallen && h("span.chip", {}, t("Roster.IsFallen")),
      condition?.exempt && h("span.chip", {}, t("Roster.IsExempt")),
      tick(null, isTicked, (on) => setTicked(view, [key], on), { "aria-label": t("Roster.Select", { name }) }),
    ),
    trackRows(house, key),
    condition && consequences(condition),
  ];
}

/**
 * @param {View} view
 * @param {House} house
 * @param {Member} member
 * @param {Roster} roster
 * @returns {Child}
 */
function row(view, house, { key, isInParty, isFallen }, { actors, current }) {
  const [actor, condition] = [/** @type {Actor} */ (actors.get(key)), mirror.conditions.get(key)];
  const selector = `li.actor.${isFallen ? "fallen" : ""}`;
  const attributes = { "data-key": key, "aria-current": key === current && "true" };
  /** @type {Parameters<typeof summary>} */
  const shown = [view, house, key, condition, nameOf(actor), formOf(actor).img, view.ticked.includes(key), isFallen];
  if (view.open !== key) return memoized(h(`${selector}.${isInParty ? "" : "minor"}`, attributes), summary, ...shown);
  const editors = [overrides(view, house, [key], [...actors.keys()]), actorEditors(view, house, key, actor)];
  return h(selector, attributes, summary(...shown), h("div.panel", {}, condition?.tracks.map(legend), editors));
}

/**
 * @param {View} view
 * @param {House} house
 * @param {Member[]} members
 * @param {Roster} roster
 * @returns {Child} A row for them all, and then the members' own rows. While it is folded, it hides most of those.
 */
function groupRows(view, house, members, roster) {
  const [first] = members;
  if (members.length === 1) return row(view, house, first, roster);
  const [group, keys] = [groupOf(first), members.map(({ key }) => key)];
  const actor = /** @type {Actor} */ (roster.actors.get(first.key));
  const kind = first.isFallen ? t("Roster.Fallen") : (game.actors.get(first.kind) ?? actor).name;
  const name = t("Roster.Group", { name: kind, count: members.length });
  const isOpen = view.unfolded.has(group);
  const conditions = keys.map((key) => mirror.conditions.get(key));
  // The GM may have changed some of them since they were grouped.
  const shared = !first.isFallen && conditions.every((each) => stateOf(each) === first.state) && conditions[0];
  const isTicked = keys.every((key) => view.ticked.includes(key));
  const who = h(
    "div.who",
    {},
    !first.isFallen && portrait(formOf(actor)),
    button(name, () => view.unfold(group, !isOpen), { class: "winded-name", "aria-expanded": String(isOpen) }),
    tick(null, isTicked, (on) => setTicked(view, keys, on), { "aria-label": t("Roster.Select", { name }) }),
  );
  const shown = members.filter(({ key }) => isOpen || roster.inSight.includes(key));
  return [
    h(`li.alike.${first.isFallen ? "fallen" : ""}`, { "data-key": group }, who, shared && consequences(shared)),
    shown.map((member) => row(view, house, member, roster)),
  ];
}

/**
 * @param {Map<string, Actor>} actors
 * @param {Combat | null} combat
 * @param {Map<string, string>} [states] Those to go by, in place of the present ones.
 * @returns {Member[]}
 */
function membersOf(actors, combat, states) {
  const heroes = party();
  const defeated = new Set(combat?.combatants.filter(({ isDefeated }) => isDefeated).map(keyOfCombatant));
  return [...actors].map(([key, actor]) => ({
    key,
    kind: actor.id ?? key,
    state: states?.get(key) ?? stateOf(mirror.conditions.get(key)),
    isInParty: heroes.includes(key),
    isFallen: defeated.has(key) || adapter().isDown(formOf(actor)),
  }));
}

/**
 * @param {View} view
 * @param {House} house
 * @param {string[]} everyone
 * @returns {Child} The panel for those who are ticked.
 */
function tickedPanel(view, house, everyone) {
  const ticked = everyone.filter((key) => view.ticked.includes(key));
  const who = t("Roster.Selected", { count: ticked.length });
  return ticked.length > 0 && h(
    "section.panel.several",
    { "aria-label": who },
    h("div.heading", {}, h("h4", {}, who), button(t("Roster.Untick"), () => view.set({ ticked: [] }))),
    inForce(house).map((rule) => h("div.track", {}, h("span.gauge", {}, rule.label), nudges(rule, ticked, who))),
    overrides(view, house, ticked, everyone),
  );
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child}
 */
export function rosterView(view, house) {
  const combat = game.combat?.combatants.size ? game.combat : null;
  const selected = selectedActors();
  /** @type {Roster["actors"]} */
  const actors = new Map();
  for (const key of [...(combat ? combatantsOf(combat) : party()), ...selected]) {
    const actor = actorOf(key);
    if (actor) actors.set(key, actor);
  }
  const current = keyOfCombatant(combat?.combatant);
  const roster = { actors, current, inSight: [current, view.open, ...selected] };

  // Once the GM has clicked in the list, it keeps its order for this turn. A row must not move from under a finger.
  const turn = [combat?.id, combat?.round, combat?.turn].join();
  const members = membersOf(actors, combat, view.heldOrder?.turn === turn ? view.heldOrder.states : undefined);
  const onclick = () => void (view.heldOrder = { turn, states: new Map(members.map((m) => [m.key, m.state])) });

  const isLong = actors.size > LONGEST_WITHOUT_SEARCH;
  const sought = isLong ? view.search.trim().toLowerCase() : "";
  const found = members.filter(({ key }) => nameOf(actors.get(key) ?? null).toLowerCase().includes(sought));
  const groups = sought ? arrange(found).flat().map((member) => [member]) : arrange(found);
  const keys = found.map(({ key }) => key);
  const allTicked = keys.length > 0 && keys.every((key) => view.ticked.includes(key));
  const heading = combat?.started ? t("Roster.Round", { round: combat.round }) : t(combat ? "Roster.Combat" : "Party");
  const oninput = (/** @type {any} */ { target }) => view.set({ search: target.value });
  const labelled = { placeholder: t("Roster.Search"), "aria-label": t("Roster.Search") };
  const isStale = link.isSilent || !isConnected();
  return [
    isStale && h("p.hint.stale", {}, t("Roster.LastKnown", { when: dateAndTime(mirror.heardAt) })),
    circumstanceSwitches(house),
    h("div.heading", {}, h("h4", {}, heading), tick(t("Roster.All"), allTicked, (on) => setTicked(view, keys, on))),
    isLong && h("input.search", { type: "search", value: view.search, ...labelled, oninput }),
    groups.length
      ? h("ul.roster", { onclick }, groups.map((group) => groupRows(view, house, group, roster)))
      : h("p.hint", {}, t(sought ? "Roster.NotFound" : "Roster.Empty")),
    tickedPanel(view, house, [...actors.keys()]),
  ];
}
