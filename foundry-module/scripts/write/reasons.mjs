/** The latest reasons that an actor carries for its player, as results add to them and undos take from them. */

export const REASONS_KEPT = 5;

/**
 * @typedef {object} News What one result means for an actor: a reason to add, or events that it took back.
 * @property {string} stamp
 * @property {string} [text]
 * @property {string} [event] The id of the event that the text is about.
 * @property {string[]} [voided]
 */

/**
 * A reason's source is the hashed id of its event.
 * @typedef {{reasons: string[], sources?: (number | null)[], stamp?: string}} Reasons
 */

/**
 * Any player can read any actor, and an id may name a combat or a card, so only a hash of it is kept.
 * @param {string} id
 * @returns {number}
 */
const hashOf = (id) => [...id].reduce((hash, char) => (Math.imul(hash, 131) + char.charCodeAt(0)) >>> 0, 0);

/**
 * An undo that reaches none of the reasons leaves no trace, so that it tells the players nothing.
 * @param {Reasons | null} had
 * @param {News[]} news Oldest first. The last driver may have written some of it.
 * @returns {Reasons}
 */
export function withNews(had, news) {
  let kept = (had?.reasons ?? []).map((text, index) => ({ text, source: had?.sources?.[index] ?? null }));
  let stamp = had?.stamp;
  for (const item of news.slice(news.findLastIndex((each) => each.stamp === had?.stamp) + 1)) {
    const voided = new Set(item.voided?.map(hashOf));
    const left = kept.filter(({ source }) => source === null || !voided.has(source));
    if (item.text !== undefined || left.length < kept.length) ({ stamp } = item);
    kept = left;
    if (item.text !== undefined) kept.push({ text: item.text, source: item.event ? hashOf(item.event) : null });
  }
  kept = kept.slice(-REASONS_KEPT);
  return { reasons: kept.map(({ text }) => text), sources: kept.map(({ source }) => source), stamp };
}
