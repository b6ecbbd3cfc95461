/** The chat cards that Winded itself posts. Each keeps its sentences' keys, so that every reader has their language. */
import { parse } from "../phrases.mjs";
import { fold, h } from "../ui/dom.mjs";
import { inert, t } from "../words.mjs";

/** @import { Child } from "../ui/dom.mjs" */
/** @typedef {{name: string, lines: string[], gist?: string[]}} Part One actor's. A gist folds its lines away. */
/** @typedef {{title?: string, text?: string[], parts?: Part[], forGMs?: Part[]}} Says */

/**
 * @param {Part} part
 * @returns {Child}
 */
function partOf({ name, lines, gist }) {
  const list = h("ul", {}, lines.map((line) => h("li", {}, line)));
  if (!gist) return [h("strong", {}, name), list];
  const words = [h("strong", {}, name), " ", gist.join(" · ") || t("History.Reasons", { count: lines.length })];
  return lines.length ? fold(words, list) : h("p", {}, words);
}

/**
 * @param {Says} says
 * @returns {HTMLElement}
 */
function drawn({ title, text, parts = [], forGMs = [] }) {
  const heading = [title && h("h4", {}, title), text && h("p", {}, text.join(" "))];
  const unseen = forGMs.length > 0 && h("div.gm-only", {}, forGMs.map(partOf));
  return h(`div.announcement.${title ? "road" : ""}`, {}, heading, parts.map(partOf), unseen);
}

/**
 * @param {Says} says
 * @param {object} [flags] Any others of Winded's.
 * @returns {{content: string, flags: any}} The content is what the card shows where Winded does not run.
 */
export function saying(says, flags) {
  const content = inert(drawn({ ...says, forGMs: [] }).outerHTML);
  return { content, flags: { winded: { ...flags, says: JSON.stringify(says) } } };
}

/**
 * @param {Says} says
 * @param {string[]} whisper User ids. None for everyone.
 * @param {object} [flags]
 * @returns {ChatMessage.CreateData}
 */
export function ownCard(says, whisper, flags) {
  return { ...saying(says, flags), speaker: { alias: t("Speaker") }, whisper };
}

/**
 * A card from an earlier release has no keys, and keeps its stored text.
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export function reword({ flags, isContentVisible }, element) {
  if (!flags.winded?.says || !isContentVisible) return;
  try {
    const says = parse(flags.winded.says);
    element.querySelector(".winded-announcement")?.replaceWith(drawn(game.user.isGM ? says : { ...says, forGMs: [] }));
  } catch {
    // A player can write anything there.
  }
}

/**
 * @param {ChatMessage} message
 * @returns {boolean}
 */
export function isOwnCard({ speaker, speakerActor, flags }) {
  return (!!flags.winded?.says || speaker.alias === t("Speaker")) && !speakerActor;
}
