/** Posts what an event did to chat: one message for each audience. */
import { claimStored } from "../capture/capturing-tab.mjs";
import { gistOf } from "../gist.mjs";
import { setting } from "../settings.mjs";
import { actorOf, nameOf } from "../world/actors.mjs";
import { audienceOf, gms } from "./audience.mjs";
import { ownCard } from "./own-cards.mjs";

/** @import { Notice, Result } from "../wire.d.ts" */

// A month's march has hundreds of reasons. The latest say how things stand, and History has the rest.
const LINES_PER_ACTOR = 24;

/**
 * @param {Notice} notice
 * @returns {"table" | "gm" | "nobody"}
 */
function meantFor({ actor, kind }) {
  const isPlayers = actorOf(actor)?.hasPlayerOwner;
  const wanted = setting("chat") === "all" || (kind === "roll" ? isPlayers : kind !== "detail");
  if (!wanted || kind === "note") return "nobody";
  return isPlayers && kind !== "warning" ? "table" : "gm";
}

/**
 * @param {Result} result
 * @param {string} part Added to the result's stamp, it names this card, so that no other tab posts it again.
 * @param {Notice[]} notices
 * @param {string[] | null} whisper User ids, or null for everyone.
 * @returns {Promise<void>}
 */
async function say(result, part, notices, whisper) {
  const tells = result.stamp + part;
  if (!notices.length || whisper?.length === 0) return;
  if (game.messages.some(({ flags }) => flags.winded?.tells === tells)) return;
  // Foundry shows a whisper to its author too.
  const author = !whisper || whisper.includes(game.user.id) ? game.user.id : whisper[0];
  const all = Map.groupBy(result.notices, ({ actor }) => actor);
  const parts = [...Map.groupBy(notices, ({ actor }) => actor)].map(([key, own]) => ({
    name: nameOf(actorOf(key)),
    lines: own.slice(-LINES_PER_ACTOR).map(({ text }) => text),
    gist: gistOf(own, all.get(key)),
  }));
  await ChatMessage.create({ ...ownCard({ parts }, whisper ?? [], { tells }), author });
}

/**
 * @param {Result} result
 * @returns {Promise<void>}
 */
export async function announce(result) {
  // A day of travel has a card of its own, which tells of its undo too.
  const isOnCard = result.travel && (!result.reran || result.travel in (result.voided ?? {}));
  if (setting("chat") === "off" || isOnCard) return;
  const { table = [], gm = [] } = Object.groupBy(result.notices, meantFor);
  if (!table.length && !gm.length) return;
  await claimStored();
  const audience = audienceOf(result);
  const itsGMs = gms().filter((id) => !audience || audience.includes(id));
  if (audience?.length === itsGMs.length) return say(result, "", [...table, ...gm], audience);
  await Promise.all([say(result, "", table, audience), say(result, ":gm", gm, itsGMs)]);
}
