/** Why the built-in bridge has stopped, in a form that a worker can post and a page can put into words. */

/**
 * @typedef {object} Failure
 * @property {"MissingFile" | "NoWorker" | "NoPython" | "NoStorage" | "NewerStorage" | "Full" | "StorageFailed"
 *   | "Replaced" | "Crashed"} kind Its sentence is `BuiltIn.<kind>` in the language file.
 * @property {string} detail The browser's own words, or the name of a file.
 */

/**
 * @param {Failure["kind"]} kind
 * @param {any} [cause] A failure stays as it is, since the first to name one knows best.
 * @returns {Failure}
 */
export function failure(kind, cause = "") {
  // The last line of Python's traceback says what went wrong.
  return cause?.kind ? cause : { kind, detail: `${cause?.message ?? cause}`.trim().split("\n").at(-1) ?? "" };
}
