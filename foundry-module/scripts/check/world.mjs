/** Checks Winded against this world's actors and chat, without changing anything. */
import { adapter } from "../adapters/index.mjs";
import { eventsOfCard } from "../capture/reading.mjs";
import { cardText } from "../teach/wording.mjs";
import { t } from "../words.mjs";
import { actorOf, formOf, keyOf, nameOf, party } from "../world/actors.mjs";
import { isOwnCard } from "../write/own-cards.mjs";
import { trialsOf } from "./trials.mjs";

/** @import { WindedEvent } from "../wire.d.ts" */
/** @import { Finding } from "./trials.mjs" */
/** @typedef {Finding & {label: string, name?: string, parts?: Line[]}} Line `label` names nobody; `name` may. */
/** @typedef {{actors: Line[], cards: Line[], failures: number}} Checked */

const MONSTERS = 3;
const CARDS = 20;

/**
 * @param {() => Finding | Promise<Finding>} trial
 * @returns {Promise<Finding>} An error is a finding like any other.
 */
async function find(trial) {
  try {
    return await trial();
  } catch (error) {
    return { verdict: "failed", detail: String(error), error: true };
  }
}

/**
 * @param {Actor} actor
 * @returns {boolean} True too if its sheet cannot be read, so that the check says why.
 */
function isCreature(actor) {
  try {
    return (adapter().sheet(actor).kind ?? "creature") === "creature";
  } catch {
    return true;
  }
}

/**
 * @param {string[]} heroes
 * @returns {Actor[]} A few others: those in a combat first, and no two from one template.
 */
function someMonsters(heroes) {
  const fighting = game.combats.contents.flatMap(({ combatants }) => combatants.contents.flatMap((c) => c.actor ?? []));
  /** @type {Actor[]} */
  const monsters = [];
  for (const actor of [...fighting, ...game.actors]) {
    const isNew = !heroes.includes(keyOf(actor)) && !monsters.some(({ id }) => id === actor.id);
    if (isNew && isCreature(actor) && monsters.push(actor) === MONSTERS) break;
  }
  return monsters;
}

/**
 * @param {Actor} actor
 * @returns {Promise<Finding & {parts: Line[]}>}
 */
async function checkActor(actor) {
  /** @type {Line[]} */
  const parts = [];
  const finding = await find(async () => {
    for (const [key, trial] of trialsOf(actor)) parts.push({ label: t(`Check.Trial.${key}`), ...(await find(trial)) });
    const tried = parts.filter(({ verdict }) => verdict !== "untried").length;
    const passed = parts.filter(({ verdict }) => verdict === "passed").length;
    const untried = parts.length - tried;
    const detail = t(untried ? "Check.PartTally" : "Check.Tally", { passed, tried, untried });
    return { verdict: passed < tried ? "failed" : "passed", detail };
  });
  return { ...finding, parts };
}

/**
 * @param {WindedEvent} event
 * @returns {string}
 */
function deedName({ type, ranged, spell, level }) {
  const key = `Check.Deed.${(spell && "spell") || (ranged && "ranged") || type}`;
  const deed = game.i18n.has(`WINDED.${key}`) ? t(key) : type;
  return level === undefined ? deed : t("Check.Level", { deed, level });
}

/**
 * @param {ChatMessage} card
 * @param {number} index
 * @returns {Promise<Line>}
 */
async function checkCard(card, index) {
  let name;
  const finding = await find(() => {
    name = cardText(card);
    const detail = eventsOfCard(card).map(deedName).join(", ");
    return detail ? { verdict: "passed", detail } : { verdict: "untried", detail: t("Check.Nothing") };
  });
  return { label: t("Check.Card", { number: index + 1, type: card.type }), name, ...finding };
}

/** @returns {Promise<Checked>} */
export async function checkWorld() {
  const keys = party();
  const heroes = keys.flatMap((key) => actorOf(key) ?? []).map(formOf).filter(isCreature);
  /** @type {Line[]} */
  const actors = [];
  for (const [role, members] of Object.entries({ Hero: heroes, Monster: someMonsters(keys) })) {
    for (const [index, actor] of members.entries()) {
      // Preparing a sheet nine times is slow in some systems, so the page gets to draw in between.
      await new Promise((resolve) => setTimeout(resolve));
      const label = t(`Check.${role}`, { number: index + 1, type: actor.type });
      actors.push({ label, name: nameOf(actor), ...(await checkActor(actor)) });
    }
  }
  const played = game.messages.contents.filter((message) => !isOwnCard(message));
  const cards = await Promise.all(played.slice(-CARDS).reverse().map(checkCard));
  const findings = [...actors.flatMap((line) => (line.parts?.length ? line.parts : line)), ...cards];
  return { actors, cards, failures: findings.filter(({ verdict }) => verdict === "failed").length };
}
