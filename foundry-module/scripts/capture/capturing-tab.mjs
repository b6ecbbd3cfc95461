/** Decides which tab reports play: the one that drives or, while the bridge is down, the one that last did. */
import { awaitTurn, connect, isConnected, link } from "../link/link.mjs";
import { mirror } from "../link/mirror.mjs";
import { save, setting } from "../settings.mjs";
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
  claiming = save(SETTING, { tab: TAB, user: game.user.id, driving, line: mirror.line }).catch(reportError);
}

/** @returns {boolean} Whether this tab has just taken over, with no bridge to decide it. */
export function claimIfAbandoned() {
  if (isConnected() || isCapturingTab()) hasNewFocus = false;
  if (isConnected() || link.state === "connecting" || link.state === "unpaired" || isCapturingTab()) return false;
  const user = game.users.get(holder().user ?? "");
  const abandoned = user === game.user
    ? hasNewFocus || kept("closedTab") === holder().tab
    : !user?.active && game.user.isActiveGM;
  if (link.state === "waiting" && (abandoned || !holder().driving)) connect();
  else if (abandoned) claim();
  return isCapturingTab();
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
  if (driving && line !== mirror.line) awaitTurn();
  else if (link.state === "driving") (driving ? connect : claim)();
}
