/** What a view has to ask for. It draws the last answer at once, and again when a different one comes. */
import { linkChanged, resulted, viewChanged } from "../signals.mjs";
import { h } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */

/**
 * @template T
 * @typedef {object} Answers
 * @property {(key: string, mayAsk?: boolean) => T | undefined} of
 * @property {(key: string) => Child} failure Says why the last ask got no answer, if it got none.
 * @property {() => void} outdate Any result does this too.
 */

/**
 * @template T
 * @param {(key: string) => Promise<T>} asking
 * @returns {Answers<T>}
 */
export function latestAnswers(asking) {
  /** @type {Map<string, {answer?: T, failure?: string}>} */
  const heard = new Map();
  /** Since anything changed. @type {Set<string>} */
  const asked = new Set();
  const refresh = async (/** @type {string} */ key) => {
    asked.add(key);
    const reply = await asking(key).then((answer) => ({ answer }), (error) => {
      // The next drawing asks again. The same failure draws nothing, so that cannot go on for ever.
      asked.delete(key);
      return { failure: error.message };
    });
    if (JSON.stringify(reply) !== JSON.stringify(heard.get(key))) viewChanged.emit();
    heard.set(key, reply);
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
      return heard.get(key)?.answer;
    },
    failure(key) {
      const text = heard.get(key)?.failure;
      return text && h("p.refusal", { role: "alert" }, text);
    },
  };
}
