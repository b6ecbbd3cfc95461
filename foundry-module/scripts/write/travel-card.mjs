/** Keeps one chat card for each day of travel, and rewrites it whenever the day goes on or is worked out again. */
import { claimStored } from "../capture/capturing-tab.mjs";
import { ask, isConnected, link } from "../link/link.mjs";
import { setting } from "../settings.mjs";
import { missed, resulted } from "../signals.mjs";
import { attempt, onHook } from "../trouble.mjs";
import { escape, t } from "../words.mjs";
import { actorOf, nameOf } from "../world/actors.mjs";
import { audienceOf, gms } from "./audience.mjs";
import { ownCard } from "./own-cards.mjs";

/** @import { Result, TravelDay, TravelLine } from "../wire.d.ts" */

/**
 * @typedef {object} Kept What a card keeps in its flags.
 * @property {string} id The day's.
 * @property {number} seq That of the day's last event.
 * @property {{id: string, actor: string, text: string}[]} dice Each with its event, as a day may outlast a session.
 * @property {string[]} others The lines of those whom no player owns, which only a GM is shown.
 */

/** The days whose cards are to be written. @type {Set<string>} */
const due = new Set();
/** One card at a time, so that none is posted twice. @type {Promise<unknown>} */
let writing = Promise.resolve();

/**
 * @param {ChatMessage} message
 * @returns {Kept | undefined} A player could write the same flag, so only a GM's card counts.
 */
const keptOn = (message) => (message.author?.isGM ? /** @type {any} */ (message.flags.winded)?.travel : undefined);
const isHero = (/** @type {{actor: string}} */ { actor }) => Boolean(actorOf(actor)?.hasPlayerOwner);
const wordsOf = (/** @type {TravelLine} */ { stages, notes }) => [...stages, ...notes].join(" · ");

/**
 * @param {TravelDay["legs"][number]} leg
 * @returns {Kept["dice"]} What the table may read of it. A private roll stays off the card.
 */
function diceOf({ id, actor: roller, notices }) {
  const secret = audienceOf(/** @type {Result} */ ({ id })) ? roller : null;
  const open = notices.filter(({ actor, kind, key }) => actor !== secret && kind !== "warning" && key !== "asked");
  return open.filter(isHero).map(({ actor, text }) => ({ id, actor, text: `${text}` }));
}

/**
 * @param {NonNullable<TravelDay["summary"]>} summary
 * @param {Kept["dice"]} dice
 * @returns {string} HTML.
 */
function card({ title, facts, lines }, dice) {
  const heroes = lines.filter(isHero).map((line) => {
    const words = `<b>${escape(nameOf(actorOf(line.actor)))}</b> ${escape(wordsOf(line))}`;
    const own = dice.filter(({ actor }) => actor === line.actor).map(({ text }) => `<li>${escape(text)}</li>`);
    return own.length ? `<details><summary>${words}</summary><ul>${own.join("")}</ul></details>` : `<p>${words}</p>`;
  });
  return `<div class="winded-day"><h4>${escape(title)}</h4><p>${escape(facts.join(" "))}</p>${heroes.join("")}</div>`;
}

/**
 * @param {string} id
 * @returns {Promise<unknown>}
 */
async function write(id) {
  due.delete(id);
  await claimStored();
  if (link.state !== "driving" || setting("mode") === "paused" || setting("chat") === "off") return undefined;
  /** If the link drops, the next welcome has this result again. @type {TravelDay | null} */
  const day = await ask("travel", { about: id }).catch((error) => (isConnected() ? Promise.reject(error) : null));
  const posted = game.messages.find((message) => keptOn(message)?.id === id);
  if (!day || !(day.summary || posted)) return undefined;
  const { seq, summary, legs } = day;
  const earlier = ((posted && keptOn(posted)?.dice) ?? []).filter((line) => !legs.some((leg) => leg.id === line.id));
  const dice = [...earlier, ...legs.flatMap(diceOf)];
  const unowned = summary?.lines.filter((line) => !isHero(line)) ?? [];
  const others = unowned.map((line) => `${nameOf(actorOf(line.actor))}: ${wordsOf(line)}`);
  const content = summary ? card(summary, dice) : `<p>${escape(t("Travel.Undone"))}</p>`;
  const data = /** @type {any} */ ({ content, flags: { winded: { travel: { id, seq, dice, others } } } });
  if (posted) return posted.update(data);
  return ChatMessage.create({ ...ownCard("", summary?.lines.some(isHero) ? [] : gms()), ...data });
}

/** @param {Result} result */
function follow({ travel, seq, reran }) {
  const rerun = reran ? game.messages.map(keptOn).filter((kept) => kept && kept.seq >= seq - reran) : [];
  for (const id of [travel, ...rerun.map((kept) => kept?.id)]) {
    if (!id || due.has(id)) continue;
    due.add(id);
    writing = writing.then(() => attempt(t("Travel.Title"), () => write(id)));
  }
}

/** For every browser, during `init`. Only a GM's hears of results. */
export function startTravelCards() {
  resulted.on(follow);
  missed.on(follow);
  onHook("renderChatMessageHTML", (message, element) => {
    const lines = (game.user.isGM && keptOn(message)?.others) || [];
    const made = lines.map((text) => Object.assign(document.createElement("p"), { textContent: text }));
    for (const line of made) line.classList.add("winded-gm-only");
    element.querySelector(".winded-day")?.append(...made);
  });
}
