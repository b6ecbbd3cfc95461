/** Decides which tab reports play: the one that drives or, while the bridge is down, the one that last did. */
import { awaitTurn, connect, isConnected, link } from "../link/link.mjs";
import { bridgeName } from "../link/mirror.mjs";
import { setSetting, setting } from "../settings.mjs";
import { keep, kept } from "../storage.mjs";
import { savedUntil } from "../world/chat-time.mjs";

// Worlds have stored the capturing tab under this name since the first release.
const SETTING = "captor";
const holder = () => setting(SETTING);

// Each page makes a new id, as a duplicated tab would copy a stored one.
const TAB = Math.random().toString(36).slice(2);

/** A tab may take over from its user's other tab once each time it gets the focus, or the two would never agree. */
let hasNewFocus = true;
let claiming = Promise.resolve();

// Any GM's browser can run the built-in bridge, but a change of bridge ends undo. So a waiting tab gives the other GM
// time to reload. Nothing is lost meanwhile, as whichever tab drives next catches up.
const GRACE_MS = 60_000;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let grace;

/** @returns {boolean} */
export function isCapturingTab() {
  return holder().tab === TAB && link.state !== "watching";
}

/** @returns {boolean} Whether this tab should turn what happens into events. */
export function isCapturing() {
  return isCapturingTab() && setting("mode") !== "paused" && savedUntil() !== undefined;
}

/** @returns {Promise<void>} Resolves once this tab has seen all that the last capturing tab wrote. */
export function claimStored() {
  return claiming;
}

/** @returns {void} */
export function claim() {
  hasNewFocus = false;
  const driving = link.state === "driving";
  claiming = setSetting(SETTING, { tab: TAB, user: game.user.id, driving, line: bridgeName() }).catch(reportError);
}

/** @returns {void} */
function endGrace() {
  grace = undefined;
  if (link.state === "waiting") connect();
}

/** @returns {boolean} Whether this tab has just taken over, with no bridge to decide it. */
export function claimIfAbandoned() {
  // When two tabs claim at once, each gives way on seeing the other's claim. The one whose claim stands comes back.
  if (link.state === "waiting" && isCapturingTab()) connect();
  if (isConnected() || isCapturingTab()) hasNewFocus = false;
  if (isConnected() || link.state === "connecting" || link.state === "unpaired" || isCapturingTab()) return false;
  const user = game.users.get(holder().user ?? "");
  const abandoned = user === game.user
    ? hasNewFocus || kept("closedTab") === holder().tab
    : !user?.active && game.user.isActiveGM;
  const mayConnect = link.state === "waiting" && (abandoned || !holder().driving);
  if (mayConnect && link.isBuiltIn && user !== game.user) {
    grace ??= setTimeout(endGrace, GRACE_MS);
    return false;
  }
  clearTimeout(grace);
  grace = undefined;
  if (mayConnect) connect();
  else if (abandoned) claim();
  return isCapturingTab();
}

/** @returns {Promise<void>} Makes the other GM's tab wait, and runs the world with this browser's bridge. */
export async function takeOver() {
  hasNewFocus = true;
  await setSetting(SETTING, { user: game.user.id, driving: true, line: "" });
  if (link.state === "waiting") connect();
}

/**
 * Foundry says when a user leaves, but not when one of their tabs does.
 * @param {() => void} check Called when the user's capturing tab may have gone.
 */
export function watchOwnTabs(check) {
  addEventListener("pagehide", () => isCapturingTab() && keep("closedTab", TAB));
  addEventListener("storage", check);
  // A tab that has crashed, or was in another browser, leaves no word.
  addEventListener("focus", () => {
    hasNewFocus = true;
    check();
  });
}

/** Answers another tab's claim. If both drive with one bridge, one link is dead, and the bridge knows which. */
export function defendClaim() {
  const { tab, driving, line } = holder();
  if (!isConnected() || tab === TAB) return;
  if (driving && line !== bridgeName()) awaitTurn();
  else if (link.state === "driving") (driving ? connect : claim)();
}
