/** The built-in bridge as the rest of the module sees it: a socket, and the backups of its journal. */
import { t } from "../words.mjs";
import { Database, takeLock } from "./database.mjs";
import { failure } from "./failure.mjs";
import { Host } from "./host.mjs";
import { JournalFile } from "./journal-file.mjs";
import { Jobs, renewFiles } from "./workers.mjs";

/** @import { Broadcast, Call, Delivery } from "./built-in.d.ts" */
/** @import { Failure } from "./failure.mjs" */

const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];
const [NORMAL, RECONNECT, BUG, STORAGE_FAILED, CANNOT_START] = [1000, 1001, 1011, 4004, 4007];
/** @type {Partial<Record<Failure["kind"], number>>} */
const CLOSE_CODES = {
  Replaced: RECONNECT, Crashed: BUG, Full: STORAGE_FAILED, StorageFailed: STORAGE_FAILED, Damaged: STORAGE_FAILED,
};

/** @param {Failure} why */
const inWords = ({ kind, detail }) => t(`BuiltIn.${kind}`, { detail });

/** @param {string} world */
const channelOf = (world) => new BroadcastChannel(`winded-${world}`);

/**
 * It is used like a WebSocket. The first one of a world in this browser runs the bridge, until it is closed.
 * Later ones reach that bridge through its tab, and are told to reconnect when it has gone.
 */
export class BuiltInSocket {
  readyState = CONNECTING;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {((event: {code: number, reason: string}) => void) | null} */
  onclose = null;

  #peer = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #channel;
  /** @type {IDBDatabase | undefined} */
  #lock;
  /** @type {Host | undefined} */
  #host;
  /** Other tabs are let in after this one's `hello`. So the host drives, and never a tab that has crashed unnoticed. */
  #takesGuests = false;
  #leave = () => this.#end(RECONNECT);

  /** @param {string} world */
  constructor(world) {
    addEventListener("pagehide", this.#leave);
    this.#channel = channelOf(world);
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    this.#call(["connect", this.#peer]);
    renewFiles().then(async () => this.#becomeHost(world, await takeLock(world))).catch((why) => this.#fail(why));
  }

  /** @param {string} frame */
  send(frame) {
    if (this.readyState !== OPEN) return;
    this.#call(["receive", this.#peer, frame]);
    if (!this.#host || this.#takesGuests) return;
    this.#takesGuests = true;
    this.#channel.postMessage({ hosting: true });
  }

  /** @returns {void} */
  close() {
    this.#end(NORMAL);
  }

  /**
   * @param {string} world
   * @param {IDBDatabase} lock
   */
  #becomeHost(world, lock) {
    if (this.readyState !== CONNECTING) {
      lock.close();
      return this.#leave();
    }
    this.#lock = lock;
    // The browser closes it when the site's data is cleared.
    lock.onclose = this.#leave;
    // This asks the browser not to clear the journal by itself. Plain http has no way to ask.
    navigator.storage?.persist();
    this.#host = new Host(world, (delivery) => this.#deliver(delivery), (why) => this.#fail(why), inWords);
    this.#call(["connect", this.#peer]);
  }

  /** @param {Broadcast} broadcast */
  #hear({ call, delivery, hosting, replaced }) {
    if (call && this.#takesGuests) this.#call(call);
    if (delivery?.peer === this.#peer && !this.#host) this.#deliver(delivery);
    if (hosting && this.readyState === CONNECTING && !this.#host) this.#call(["connect", this.#peer]);
    else if (hosting || replaced) this.#leave();
  }

  /** @param {Call} call */
  #call(call) {
    if (this.#host) this.#host.call(call);
    else this.#channel.postMessage({ call });
  }

  /** @param {Delivery} delivery */
  #deliver(delivery) {
    if (this.readyState === CLOSED) return;
    if (delivery.peer !== this.#peer) this.#channel.postMessage({ delivery });
    else if (delivery.type === "close") this.#end(delivery.code, delivery.reason);
    // A listener that throws must not cost the deliveries after this one.
    else if (delivery.type === "message") queueMicrotask(() => this.onmessage?.(delivery));
    else if (this.readyState === CONNECTING) {
      this.readyState = OPEN;
      this.onopen?.();
    }
  }

  /** @param {Failure} why */
  #fail(why) {
    this.#end(CLOSE_CODES[why.kind] ?? CANNOT_START, inWords(why));
  }

  /**
   * @param {number} code
   * @param {string} [reason]
   */
  #end(code, reason = "") {
    if (this.readyState === CLOSED) return;
    this.readyState = CLOSED;
    if (this.#host) this.#host.stop();
    else this.#call(["disconnect", this.#peer]);
    this.#lock?.close();
    this.#channel.close();
    removeEventListener("pagehide", this.#leave);
    queueMicrotask(() => this.onclose?.({ code, reason }));
  }
}

/**
 * @param {unknown} why
 * @returns {never}
 */
function throwInWords(why) {
  throw new Error(inWords(failure("StorageFailed", why)));
}

/**
 * @param {string} world
 * @returns {Promise<Blob>} The world's journal, as the same kind of file that `winded serve` keeps.
 */
export async function backUp(world) {
  const file = await Database.briefly(world, (database) => database.load()).catch(throwInWords);
  if (!file.size) throw new Error(t("BuiltIn.NoHistory"));
  return file.toBlob().catch(throwInWords);
}

/**
 * Puts a backup in place of the world's journal. If that fails, the error says why and nothing has changed.
 * @param {string} world
 * @param {Blob} backup
 */
export async function restore(world, backup) {
  const jobs = new Jobs();
  const fault = await jobs.run({ world, backup }).catch(throwInWords).finally(() => jobs.stop());
  if (fault) throwInWords(fault);
  await replace(world, backup);
}

/** @param {string} world Its journal is emptied. The bridge then takes up the world's save. */
export async function erase(world) {
  await replace(world, new Blob());
}

/**
 * @param {string} world
 * @param {Blob} journal
 */
async function replace(world, journal) {
  await Database.briefly(world, (database) => database.replace(JournalFile.of(journal))).catch(throwInWords);
  const channel = channelOf(world);
  channel.postMessage({ replaced: true });
  channel.close();
}
