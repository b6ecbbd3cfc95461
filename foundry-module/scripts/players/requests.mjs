/** Carries a player's request to the GM's driving tab, and its answer back. Players have no bridge and no key. */
import { isCapturingTab } from "../capture/capturing-tab.mjs";
import { isConnected, link } from "../link/link.mjs";
import { parse, phrase, refusal, sentenceOf } from "../phrases.mjs";
import { setSetting, setting } from "../settings.mjs";
import { linkChanged, outdated, settingChanged } from "../signals.mjs";
import { t } from "../words.mjs";
import { actorOf, keyOf } from "../world/actors.mjs";
import { allowance } from "./allowance.mjs";

/**
 * `key` is an actor that `user` owns. `details` is the sender's own claim. `id` is for the event that comes of the
 * request: a repeated request has the same, and no card or other user can have it.
 * @typedef {(request: {key: string, user: User, id: string, details: any}) => unknown} Handler
 */

const CHANNEL = "module.winded";
const LONGEST_REQUEST = 2000;

/** @type {Map<string, {handler: Handler, admits: (user: string, now: number) => boolean}>} */
const served = new Map();
/** @type {Map<string, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();

/**
 * @param {string} kind
 * @param {Handler} handler Runs in a GM's tab. What it returns or throws goes to the sender.
 * @param {number} [most] How many of these one user may send in ten seconds.
 */
export function serve(kind, handler, most = 10) {
  served.set(kind, { handler, admits: allowance(most, 10_000) });
}

/** @returns {"NoGM" | "NoBridge" | null} Why a player's figures are old, if they are. */
export function outage() {
  if (!game.users.activeGM) return "NoGM";
  return game.users.get(setting("linked"))?.active ? null : "NoBridge";
}

/**
 * @param {string} kind
 * @param {string} key The key of an actor that this user owns.
 * @param {object} [details]
 * @returns {Promise<any>} The handler's answer. A GM's tab answers itself.
 */
export async function request(kind, key, details = {}) {
  const id = foundry.utils.randomID();
  if (game.user.isGM) return handle({ id, kind, key, details }, game.user);
  if (outage()) throw new Error(t(`Player.${outage()}`));
  tell(setting("linked"), { id, kind, key, details });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

/**
 * @param {string} user
 * @param {object} message With no `id`, it only says that the user's prices are out of date.
 */
export function tell(user, message) {
  game.socket?.emit(CHANNEL, message, { recipients: [user] });
}

/**
 * @param {any} message
 * @param {User} user
 * @returns {Promise<unknown>}
 */
async function handle({ id, kind, key, details }, user) {
  const service = served.get(kind);
  const actor = typeof key === "string" ? actorOf(key) : null;
  if (!service || !actor?.testUserPermission(user, "OWNER")) throw refusal(phrase("Player.NotYours"));
  if (!user.isGM && !service.admits(user.id ?? "", Date.now())) throw refusal(phrase("Player.TooMany"));
  if (JSON.stringify(details ?? null).length > LONGEST_REQUEST) throw refusal(phrase("Link.TooLarge"));
  return service.handler({ key: keyOf(actor), user, id: `player:${user.id}:${id}`, details: details ?? {} });
}

/**
 * @param {any} message
 * @param {string} senderId Foundry's server appends it. Nothing inside the message says who sent it.
 */
function hear(message, senderId) {
  const sender = game.users.get(senderId);
  const id = message?.id;
  if (!game.user.isGM && sender?.isGM) {
    if (message?.restarted) giveUp();
    else if (!id) outdated.emit();
    else if (message.error) waiting.get(id)?.reject(new Error(parse(JSON.stringify(message.error))));
    else waiting.get(id)?.resolve(parse(JSON.stringify(message.value ?? null)));
    waiting.delete(id);
  } else if (link.state === "driving" && sender && !sender.isGM && typeof id === "string" && /^\w{16}$/.test(id)) {
    const answer = (/** @type {object} */ reply) => tell(senderId, { id, ...reply });
    handle(message, sender).then((value) => answer({ value }), (error) => answer({ error: sentenceOf(error) }));
  }
}

/** Fails the open requests, as the tab that was asked may be gone. Whatever it had accepted still counts. */
function giveUp() {
  for (const { reject } of waiting.values()) reject(new Error(t(`Player.${outage() ?? "NoBridge"}`)));
  waiting.clear();
  outdated.emit();
}

/** Runs in every browser, once the game is ready. */
export function startRequests() {
  game.socket?.on(CHANNEL, hear);
  Hooks.on("userConnected", (user) => user.isGM && giveUp());
  settingChanged.on((key) => key === "linked" && giveUp());
  const publish = () => {
    // Another tab of the same GM may have been asked, and that changes no setting.
    if (link.state === "driving") game.socket?.emit(CHANNEL, { restarted: true });
    if (link.state === "driving") setSetting("linked", game.user.id ?? "");
    else if (!isConnected() && isCapturingTab()) setSetting("linked", "");
  };
  linkChanged.on(publish);
  settingChanged.on((key) => key === "captor" && publish());
}
