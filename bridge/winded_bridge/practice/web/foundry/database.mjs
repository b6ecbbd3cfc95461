/** The second half of a write, in every browser: the server's checks, the change itself, and the hooks. */

import { Hooks } from "./hooks.mjs";
import { requireDocument } from "./requests.mjs";
import { seat } from "./seat.mjs";
import { deepClone } from "./utils.mjs";
import { findDocument, fixedId, fromUuidSync, world } from "./world.mjs";

/** @typedef {import("./relay.mjs").Entry} Entry */

/** @param {Entry} entry @returns {object[]} The documents concerned. Throws what the server would refuse. */
function check({ action, type, parentUuid, data, userId }) {
  const parent = fromUuidSync(parentUuid);
  if (parentUuid && !parent) throw new Error(`The parent ${parentUuid} does not exist!`);
  const user = world.User.get(userId);
  return data.map((datum, index) => {
    const repeated = data.findIndex(({ _id }) => _id === datum._id) < index;
    if (action === "create" && (repeated || findDocument(type, datum._id, parent))) {
      throw new Error(`The _id [${datum._id}] already exists in this ${type} collection.`);
    }
    const document = action === "create"
      ? new CONFIG[type].documentClass(datum, { parent })
      : requireDocument(type, datum._id, parent);
    if (!document.canUserModify(user, action, datum)) {
      throw new Error(`User ${user.name} lacks permission to ${action} ${type} [${datum._id}].`);
    }
    return document;
  });
}

/** @param {Entry} entry @param {object} document @param {object} datum @returns {void} */
function store({ action, type, userId, time }, document, datum) {
  const stats = { modifiedTime: time, lastModifiedBy: userId, ...(action === "create" && { createdTime: time }) };
  datum._stats = { ...datum._stats, ...stats };
  if (action !== "delete") document._applyChanges(action === "create" ? { _stats: datum._stats } : datum);
  if (document.parent) document.parent._storeChild(action, document);
  else if (action === "delete") world[type].delete(document.id);
  else world[type].set(document.id, document);
  document._onStored();
}

/** @param {Entry} entry @returns {Entry} The server's own write for a combat step that takes time. */
function clockEntry({ options, time }) {
  const clock = world.Setting.get(fixedId("core.time"));
  const data = [{ _id: clock.id, value: String(Number(clock._source.value) + options.worldTime.delta) }];
  return { action: "update", type: "Setting", parentUuid: null, data, options: {}, time };
}

/** @param {Entry} entry @param {object[]} documents @param {boolean} silent @returns {void} */
function commit(entry, documents, silent) {
  const { action, type, data, userId, time } = entry;
  documents.forEach((document, index) => store(entry, document, data[index]));
  const options = { ...deepClone(entry.options), action, modifiedTime: time, parent: documents[0].parent };
  documents.forEach((document, index) => {
    const changed = action === "update" ? [data[index]] : [];
    document._onWritten(options, userId, silent, ...changed);
    if (!silent) Hooks.callAll(`${action}${type}`, document, ...changed, options, userId);
  });
}

/**
 * @param {Entry} entry
 * @param {boolean} [silent] For the history that a browser reads on joining, which fires no hooks.
 * @returns {object[] | Error} The documents written, or why nothing was.
 */
export function applyEntry(entry, silent = false) {
  let documents;
  try {
    documents = check(entry);
  } catch (refusal) {
    return refusal;
  }
  const steps = [() => commit(entry, documents, silent)];
  if (entry.type === "Combat" && entry.options.worldTime?.delta) {
    const tick = { ...clockEntry(entry), userId: entry.userId };
    steps[seat.clockFirst ? "unshift" : "push"](() => commit(tick, [world.Setting.get(tick.data[0]._id)], silent));
  }
  steps.forEach((step) => step());
  return documents;
}
