/** The WebSocket to the bridge. It says hello, reconnects for ever, and carries questions. */
import { setting, storedSetting, worldId } from "../settings.mjs";
import { linkChanged, viewChanged } from "../signals.mjs";
import { keep, kept } from "../storage.mjs";
import { t } from "../words.mjs";

/**
 * @typedef {"unpaired" | "connecting" | "offline" | "wrongKey" | "wrongVersion" | "refused" | "damaged" | "newer"
 *   | "waiting" | "driving" | "watching"} LinkState
 */

const PROTOCOL = 1;
const RETRY_MS = { first: 250, longest: 3000, afterRefusal: 10_000 };
const PATIENCE_MS = 3000;

/** @type {Record<number, LinkState>} */
const BY_CLOSE_CODE = {
  4000: "refused", 4001: "wrongKey", 4002: "wrongVersion", 4003: "refused", 4004: "refused", 4005: "damaged",
  4006: "newer",
};

export const link = {
  /** @type {LinkState} */
  state: "connecting",
  /** Why the bridge closed the link, in its own words. */
  reason: "",
  /** Whether a reply is overdue. A timer sets it, so it is only ever shown. */
  isSilent: false,
  /** Gets each message that is no answer to a question. Null until the world is open. @type {any} */
  receive: null,
};

/** @type {WebSocket | undefined} */
let socket;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;
let delay = RETRY_MS.first;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let patience;
/** @type {Map<string, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
const questions = new Map();

/** @returns {boolean} */
export function isConnected() {
  return link.state === "driving" || link.state === "watching";
}

/** @returns {string} Names this browser, as all its tabs share one queue. */
function clientId() {
  const id = kept("client") ?? foundry.utils.randomID();
  keep("client", id);
  return id;
}

/** The bridge owes a reply that takes it no time. */
export function expectReply() {
  patience ??= setTimeout(() => {
    link.isSilent = true;
    viewChanged.emit();
  }, PATIENCE_MS);
}

/** @returns {void} */
function stopExpecting() {
  clearTimeout(patience);
  patience = undefined;
  if (link.isSilent) viewChanged.emit();
  link.isSilent = false;
}

/**
 * @param {LinkState} state
 * @param {string} [reason]
 */
function hangUp(state, reason = "") {
  clearTimeout(retry);
  stopExpecting();
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = undefined;
  for (const { reject } of questions.values()) reject(new Error(t("Link.NeedsBridge")));
  questions.clear();
  if (state === link.state && reason === link.reason) return;
  Object.assign(link, { state, reason });
  linkChanged.emit();
}

/** Drops any link, and opens a new one with the address and key as they are now. */
export function connect() {
  if (!link.receive) return;
  hangUp(setting("key") ? "connecting" : "unpaired");
  delay = RETRY_MS.first;
  tryAgain();
}

/**
 * Firefox delays each try at an address that has failed, by up to a minute, but counts each path apart.
 * The bridge ignores the path. A proxy may not, so an address with TLS or with a path stays as it was typed.
 * @returns {string}
 */
function nextAddress() {
  const typed = setting("address");
  return link.state === "offline" ? typed.replace(/^(ws:\/\/[^/?]+)\/?$/, `$1/${Date.now()}`) : typed;
}

/** @returns {import("../wire.d.ts").Hello} */
function hello() {
  const { save = "", stamp = "", time: read = setting("cursor").time } = storedSetting("cursor");
  const [world, title, restored] = [worldId(), game.world.title.slice(0, 200), kept("restored") === stamp];
  const [token, client] = [setting("key"), clientId()];
  return { type: "hello", protocol: PROTOCOL, token, client, world, title, save, restored, read };
}

/** Tries at once if the link is down. A hidden tab's timers may wait a minute. */
export function tryAgain() {
  if (socket || !setting("key") || link.state === "waiting") return;
  clearTimeout(retry);
  try {
    socket = new WebSocket(nextAddress());
  } catch (error) {
    return hangUp("offline", /** @type {Error} */ (error).message);
  }
  if (link.state === "connecting") expectReply();
  socket.onopen = () => transmit(serialize(hello()));
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code, reason }) => {
    hangUp(BY_CLOSE_CODE[code] ?? "offline", code in BY_CLOSE_CODE ? reason : "");
    delay = code in BY_CLOSE_CODE ? RETRY_MS.afterRefusal : Math.min(delay * 2, RETRY_MS.longest);
    retry = setTimeout(tryAgain, delay);
  };
}

/** Leaves the world to a tab with another bridge. What is done here meanwhile stays in the queue. */
export function awaitTurn() {
  hangUp("waiting");
}

/** @param {any} message */
function hear(message) {
  stopExpecting();
  const question = questions.get(message.id);
  if (question) {
    questions.delete(message.id);
    if (message.type === "error") question.reject(new Error(message.text));
    else question.resolve(message.value);
  } else if (message.type === "welcome" && !message.observes) {
    // An older bridge would refuse the whole queue.
    hangUp("wrongVersion");
    retry = setTimeout(tryAgain, RETRY_MS.afterRefusal);
  } else if (message.type === "welcome") {
    delay = RETRY_MS.first;
    Object.assign(link, { state: message.driver ? "driving" : "watching", reason: "" });
    link.receive(message);
    linkChanged.emit();
  } else if (isConnected()) {
    link.receive(message);
  }
}

/**
 * Half an emoji in a name, or a NaN from a broken sheet, must not cost the whole event.
 * @param {object} message
 * @returns {string}
 */
export function serialize(message) {
  return JSON.stringify(message, (_, value) => {
    if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
    return typeof value === "string" ? value.toWellFormed() : value;
  });
}

/** @param {string} frame */
export function transmit(frame) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(frame);
}

/**
 * @param {import("../wire.d.ts").Ask["what"]} what
 * @param {Partial<import("../wire.d.ts").Ask>} [details]
 * @returns {Promise<any>} The bridge's answer. Rejects if the link is down.
 */
export function ask(what, details) {
  return new Promise((resolve, reject) => {
    if (!isConnected()) throw new Error(t("Link.NeedsBridge"));
    const id = foundry.utils.randomID();
    questions.set(id, { resolve, reject });
    transmit(serialize({ type: "ask", id, what, ...details }));
  });
}
