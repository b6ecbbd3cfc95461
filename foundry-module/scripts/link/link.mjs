/** The connection to the bridge. It says hello, reconnects whenever it drops, and matches answers to questions. */
import { parse, refusal } from "../phrases.mjs";
import { setting, storedSetting, worldId } from "../settings.mjs";
import { linkChanged, viewChanged } from "../signals.mjs";
import { keep, kept } from "../storage.mjs";
import { t } from "../words.mjs";
import { hasBridge, openSocket, usesBuiltIn } from "./bridges.mjs";

/**
 * @typedef {"unpaired" | "connecting" | "offline" | "wrongKey" | "wrongVersion" | "refused" | "damaged" | "newer"
 *   | "cannotStart" | "waiting" | "driving" | "watching"} LinkState
 */

const PROTOCOL = 1;
const RETRY_MS = { first: 250, longest: 3000, afterRefusal: 10_000 };
const OVERDUE_MS = { reply: 3000, builtInStart: 8000 };
const GOING_AWAY = 1001;

/** @type {Record<number, LinkState>} */
const BY_CLOSE_CODE = {
  4000: "refused", 4001: "wrongKey", 4002: "wrongVersion", 4003: "refused", 4004: "refused", 4005: "damaged",
  4006: "newer", 4007: "cannotStart",
};

export const link = {
  /** @type {LinkState} */
  state: "connecting",
  /** Why the bridge closed the link, in its own words. */
  reason: "",
  /** Whether this link goes to the built-in bridge. */
  isBuiltIn: false,
  /** Whether a reply is overdue. A timer sets it, so it is only ever shown. */
  isSilent: false,
  /** This gets each message that is not an answer. It is null until the world is open. @type {any} */
  receive: null,
};

/** @type {WebSocket | undefined} */
let socket;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;
let delay = RETRY_MS.first;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let overdue;
/** @type {Map<string, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
const questions = new Map();

/** @returns {boolean} */
export function isConnected() {
  return link.state === "driving" || link.state === "watching";
}

/** @returns {string} The id names this browser and not the tab, as all its tabs share one queue. */
export function clientId() {
  const id = kept("client") ?? foundry.utils.randomID();
  keep("client", id);
  return id;
}

/**
 * Starts waiting for a reply. If it does not come in time, the tab says that the bridge is silent.
 * @param {number} [withinMs]
 */
export function expectReply(withinMs = OVERDUE_MS.reply) {
  overdue ??= setTimeout(() => {
    link.isSilent = true;
    viewChanged.emit();
  }, withinMs);
}

/** @returns {void} */
function stopExpecting() {
  clearTimeout(overdue);
  overdue = undefined;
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

/** @returns {boolean} Whether another GM is logged in, and their tab is the driver. */
export function doesAnotherGMDrive() {
  const { user = "", driving } = setting("captor");
  return Boolean(driving && user !== game.user.id && game.users.get(user)?.active);
}

/** Drops any link, and opens a new one with the settings as they are now. */
export function connect() {
  if (!link.receive) return;
  link.isBuiltIn = usesBuiltIn();
  // No other GM can be using this browser's built-in bridge, so there is no need to start it and ask.
  if (link.isBuiltIn && doesAnotherGMDrive()) return awaitTurn();
  hangUp(hasBridge() ? "connecting" : "unpaired");
  delay = RETRY_MS.first;
  tryAgain();
}

/** @returns {import("../wire.d.ts").Hello} */
function hello() {
  const { save = "", stamp = "", time: read = setting("worldSave").time } = storedSetting("worldSave");
  const [world, title, restored] = [worldId(), game.world.title.slice(0, 200), kept("restored") === stamp];
  const [token, client] = [link.isBuiltIn ? "" : setting("key"), clientId()];
  return { type: "hello", protocol: PROTOCOL, token, client, world, title, save, restored, read, keyed: true };
}

/**
 * @param {number} code
 * @returns {LinkState}
 */
function stateAfterClose(code) {
  if (code in BY_CLOSE_CODE) return BY_CLOSE_CODE[code];
  if (!link.isBuiltIn) return "offline";
  return code === GOING_AWAY ? "connecting" : "refused";
}

/** Tries at once if the link is down, as a hidden tab's timers may wait a minute. */
export function tryAgain() {
  // Each start of the built-in bridge may download it again, so after a failed one only the GM begins the next.
  if (socket || !link.receive || !hasBridge() || link.state === "waiting" || link.state === "cannotStart") return;
  clearTimeout(retry);
  try {
    socket = openSocket(link.state === "offline");
  } catch (error) {
    return hangUp(link.isBuiltIn ? "cannotStart" : "offline", /** @type {Error} */ (error).message);
  }
  if (link.state === "connecting") expectReply(link.isBuiltIn ? OVERDUE_MS.builtInStart : OVERDUE_MS.reply);
  socket.onopen = () => transmit(serialize(hello()));
  socket.onmessage = ({ data }) => hear(parse(data));
  socket.onclose = ({ code, reason }) => {
    const state = stateAfterClose(code);
    const isRefusal = state !== "offline" && state !== "connecting";
    hangUp(state, state === "newer" ? t("Save.NewerSave") : isRefusal ? reason : "");
    delay = isRefusal ? RETRY_MS.afterRefusal : Math.min(delay * 2, RETRY_MS.longest);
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
    if (message.type === "error") question.reject(refusal(message.text));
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
