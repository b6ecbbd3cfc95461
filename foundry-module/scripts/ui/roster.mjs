/** The Roster view: everyone's fatigue, with the overrides that take one click. */
import { isConnected, link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { t } from "../words.mjs";
import { actorOf, combatantsOf, formOf, keyOf, nameOf, party } from "../world/actors.mjs";
import { actorEditors, moreControls, setExempt } from "./actor-panel.mjs";
import { override } from "./controls.mjs";
import { button, h, memoized, tick } from "./dom.mjs";
import { consequences, meter, portrait } from "./meters.mjs";
import { circumstanceSwitches } from "./own-rules.mjs";

/** @import { Condition, House, RuleSet } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */
/** @import { View } from "./tab.mjs" */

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
    return button(sign < 0 ? "−" : "+", strain, { class: "winded-nudge", title, "aria-label": title });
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
 * A closed row is built again only when one of these changes, so it must show nothing else.
 * @param {View} view
 * @param {House} house
 * @param {string} key
 * @param {Condition | undefined} condition
 * @param {string} name
 * @param {Actor["img"]} img
 * @param {boolean} isTicked
 * @returns {Child}
 */
function summary(view, house, key, condition, name, img, isTicked) {
  const open = view.open === key;
  const check = (/** @type {boolean} */ checked) =>
    view.set({ ticked: checked ? [...view.ticked, key] : view.ticked.filter((other) => other !== key) });
  return [
    h(
      "div.who",
      {},
      portrait({ img }),
      button(name, () => view.set({ open: open ? "" : key }), { class: "winded-name", "aria-expanded": String(open) }),
      condition?.exempt && h("span.chip", {}, t("Roster.IsExempt")),
      tick(null, isTicked, check, { "aria-label": t("Roster.Select", { name }) }),
    ),
    trackRows(house, key),
    condition && consequences(condition),
  ];
}

/**
 * @param {View} view
 * @param {House} house
 * @param {string} key
 * @param {{everyone: string[], current: string | null}} roster
 * @returns {Child}
 */
function row(view, house, key, { everyone, current }) {
  const actor = actorOf(key);
  if (!actor) return null;
  const attributes = { "data-key": key, "aria-current": key === current && "true" };
  /** @type {Parameters<typeof summary>} */
  const shown = [
    view, house, key, mirror.conditions.get(key), nameOf(actor), formOf(actor).img, view.ticked.includes(key),
  ];
  if (view.open !== key) return memoized(h("li.actor", attributes), summary, ...shown);
  const panel = h("div.panel", {}, overrides(view, house, [key], everyone), actorEditors(view, house, key, actor));
  return h("li.actor", attributes, summary(...shown), panel);
}

/**
 * @param {View} view
 * @param {House} house
 * @returns {Child}
 */
export function rosterView(view, house) {
  const combat = game.combat?.combatants.size ? game.combat : null;
  const everyone = [...new Set([...(combat ? combatantsOf(combat) : party()), ...selectedActors()])];
  const ticked = everyone.filter((key) => view.ticked.includes(key));
  const acting = combat?.combatant?.actor;
  const roster = { everyone, current: acting ? keyOf(acting) : null };
  const heading = combat?.started ? t("Roster.Round", { round: combat.round }) : t(combat ? "Roster.Combat" : "Party");
  const who = t("Roster.Selected", { count: ticked.length });
  const allTicked = everyone.length > 0 && ticked.length === everyone.length;
  const tickAll = (/** @type {boolean} */ all) => view.set({ ticked: all ? everyone : [] });
  const isStale = link.isSilent || !isConnected();
  return [
    isStale && h("p.hint.stale", {}, t("Roster.LastKnown", { when: new Date(mirror.heardAt).toLocaleString() })),
    circumstanceSwitches(house),
    h("div.heading", {}, h("h4", {}, heading), tick(t("Roster.All"), allTicked, tickAll)),
    everyone.length
      ? h("ul.roster", {}, everyone.map((key) => row(view, house, key, roster)))
      : h("p.hint", {}, t("Roster.Empty")),
    ticked.length > 0 && h(
      "section.panel.several",
      { "aria-label": who },
      h("h4", {}, who),
      inForce(house).map((rule) => h("div.track", {}, h("span.gauge", {}, rule.label), nudges(rule, ticked, who))),
      overrides(view, house, ticked, everyone),
    ),
  ];
}
