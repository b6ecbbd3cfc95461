/** Keeps one chat card for each day of travel, and rewrites it whenever the day goes on or is worked out again. */
import { claimStored } from "../capture/capturing-tab.mjs";
import { ask, isConnected, link } from "../link/link.mjs";
import { parse, phrase } from "../phrases.mjs";
import { setting } from "../settings.mjs";
import { missed, resulted, settingChanged } from "../signals.mjs";
import { attempt } from "../trouble.mjs";
import { t } from "../words.mjs";
import { actorOf, nameOf } from "../world/actors.mjs";
import { audienceOf, gms } from "./audience.mjs";
import { ownCard, saying } from "./own-cards.mjs";

/** @import { Result, TravelDay, TravelLine } from "../wire.d.ts" */

/**
 * @typedef {object} Kept What a card keeps in its flags.
 * @property {string} id The day's.
 * @property {number} seq That of the day's last event.
 * @property {string} dice Its dice as JSON, each with its event, as a day may outlast a session.
 */

/** @typedef {{id: string, actor: string, text: string}} Die */

/** The days whose cards are to be written. @type {Set<string>} */
const due = new Set();
/** The days that have changed during a pause. @type {Set<string>} */
const paused = new Set();
/** One card at a time, so that none is posted twice. @type {Promise<unknown>} */
let writing = Promise.resolve();

/**
 * @param {ChatMessage} message
 * @returns {Kept | undefined} A player could write the same flag, so only a GM's card counts.
 */
const keptOn = (message) => (message.author?.isGM ? /** @type {any} */ (message.flags.winded)?.travel : undefined);
const isHero = (/** @type {{actor: string}} */ { actor }) => Boolean(actorOf(actor)?.hasPlayerOwner);

/**
 * @param {TravelDay["legs"][number]} leg
 * @returns {Die[]} What the table may read of it. A private roll stays off the card.
 */
function diceOf({ id, actor: roller, notices }) {
  const secret = audienceOf(/** @type {Result} */ ({ id })) ? roller : null;
  const open = notices.filter(({ actor, kind, key }) => actor !== secret && kind !== "warning" && key !== "asked");
  return open.filter(isHero).map(({ actor, text }) => ({ id, actor, text }));
}

/**
 * @param {TravelDay["summary"]} summary
 * @param {Die[]} dice
 * @returns {import("./own-cards.mjs").Says} Only a GM is shown the lines of those whom no player owns.
 */
function saysOf(summary, dice) {
  if (!summary) return { text: [phrase("Travel.Undone")] };
  const partOf = (/** @type {TravelLine} */ { actor, stages, notes }) => ({
    name: nameOf(actorOf(actor)),
    gist: [...stages, ...notes],
    lines: dice.filter((die) => die.actor === actor).map(({ text }) => text),
  });
  const { heroes = [], others = [] } = Object.groupBy(summary.lines, (line) => (isHero(line) ? "heroes" : "others"));
  return { title: summary.title, text: summary.facts, parts: heroes.map(partOf), forGMs: others.map(partOf) };
}

/**
 * @param {string} id
 * @returns {Promise<unknown>}
 */
async function write(id) {
  due.delete(id);
  await claimStored();
  if (setting("mode") === "paused") return paused.add(id);
  paused.delete(id);
  if (link.state !== "driving" || setting("chat") === "off") return undefined;
  /** If the link drops, the next welcome has this result again. @type {TravelDay | null} */
  const day = await ask("travel", { about: id }).catch((error) => (isConnected() ? Promise.reject(error) : null));
  const posted = game.messages.find((message) => keptOn(message)?.id === id);
  if (!day || !(day.summary || posted)) return undefined;
  const { seq, summary, legs } = day;
  /** @type {Die[]} */
  const kept = parse((posted && keptOn(posted)?.dice) ?? "[]");
  const dice = [...kept.filter((die) => !legs.some((leg) => leg.id === die.id)), ...legs.flatMap(diceOf)];
  const [says, flags] = [saysOf(summary, dice), { travel: { id, seq, dice: JSON.stringify(dice) } }];
  if (posted) return posted.update(saying(says, flags));
  return ChatMessage.create(ownCard(says, summary?.lines.some(isHero) ? [] : gms(), flags));
}

/** @param {string | undefined} id */
function rewrite(id) {
  if (!id || due.has(id)) return;
  due.add(id);
  writing = writing.then(() => attempt(t("Travel.Title"), () => write(id)));
}

/** @param {Result} result */
function follow({ travel, seq, reran }) {
  const rerun = reran ? game.messages.map(keptOn).filter((kept) => kept && kept.seq >= seq - reran) : [];
  for (const id of [travel, ...rerun.map((kept) => kept?.id)]) rewrite(id);
}

/** Only a GM's browser hears of results. */
export function startTravelCards() {
  resulted.on(follow);
  missed.on(follow);
  settingChanged.on((key) => key === "mode" && paused.forEach(rewrite));
}
