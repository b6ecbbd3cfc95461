/** The chat cards that Winded itself posts. */
import { escape, t } from "../words.mjs";

/**
 * @param {string} text
 * @param {string[]} whisper User ids. None for everyone.
 * @returns {ChatMessage.CreateData}
 */
export function ownCard(text, whisper) {
  return { content: `<p>${escape(text)}</p>`, speaker: { alias: t("Speaker") }, whisper };
}

/**
 * @param {ChatMessage} message
 * @returns {boolean}
 */
export function isOwnCard({ speaker, speakerActor }) {
  return speaker.alias === t("Speaker") && !speakerActor;
}
