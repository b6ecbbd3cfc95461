/** What a view has to ask for. It draws the last answer at once, and again when a different one comes. */
import { linkChanged, resulted, viewChanged } from "../signals.mjs";

/**
 * @template T
 * @param {(key: string) => Promise<T>} asking
 * @returns {{of: (key: string, mayAsk?: boolean) => T | undefined, outdate: () => void}} Any result outdates them.
 */
export function latestAnswers(asking) {
  /** @type {Map<string, T | undefined>} */
  const heard = new Map();
  /** Since anything changed. @type {Set<string>} */
  const asked = new Set();
  const refresh = async (/** @type {string} */ key) => {
    asked.add(key);
    const answer = await asking(key).catch(() => void asked.delete(key));
    if (JSON.stringify(answer) !== JSON.stringify(heard.get(key))) viewChanged.emit();
    heard.set(key, answer);
  };
  const outdate = () => {
    asked.clear();
    viewChanged.emit();
  };
  for (const signal of [resulted, linkChanged]) signal.on(outdate);
  return {
    outdate,
    of(key, mayAsk = true) {
      if (mayAsk && !asked.has(key)) refresh(key);
      return heard.get(key);
    },
  };
}
