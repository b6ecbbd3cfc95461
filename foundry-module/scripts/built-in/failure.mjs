/** Why the built-in bridge has stopped or refused a backup, in a form that a worker can post and a page can word. */

/**
 * @typedef {object} Failure
 * @property {"MissingFile" | "NoWorker" | "NoPython" | "NoStorage" | "NewerStorage" | "Full" | "StorageFailed"
 *   | "Damaged" | "Replaced" | "Crashed" | "NoBackup" | "DamagedBackup" | "NewerBackup"
 *   | "OtherWorld"} kind Its sentence is `BuiltIn.<kind>` in the language file.
 * @property {string} detail The browser's own words, or the name of a file or a world.
 */

/**
 * @param {Failure["kind"]} kind
 * @param {any} [cause] A failure stays as it is, since the first to name one knows best.
 * @returns {Failure}
 */
export function failure(kind, cause = "") {
  if (cause?.kind) return cause;
  const lines = `${cause?.message ?? cause}`.split("\n");
  // In Python's traceback, the first line that is neither its heading nor indented says what went wrong.
  return { kind, detail: lines.find((line) => /^(?!Traceback)\S/.test(line)) ?? "" };
}
