/** Which tab captures: the one that drives or, while the bridge is down, the one that last did. */
import { connect, isConnected, link, standDown } from "../link.mjs";
import { save, setting } from "../settings.mjs";
import { keep, kept } from "../storage.mjs";

// New with each page, as a duplicated tab would copy anything stored.
const TAB = Math.random().toString(36).slice(2);

/** A tab may take over from another of its user's once for each time it is turned to, or they would never agree. */
let isTurnedTo = true;
/** The tab that this one last took over from. @type {string | undefined} */
let ousted;
let claiming = Promise.resolve();

/** @returns {boolean} */
export function isCaptor() {
  return setting("captor").tab === TAB && link.state !== "watching";
}

/** @returns {boolean} Whether this tab should turn what happens into events. */
export function isCapturing() {
  return isCaptor() && setting("mode") !== "paused" && setting("cursor").time !== undefined;
}

/** @returns {Promise<void>} By then this tab has seen all that the last one wrote. */
export function claimStored() {
  return claiming;
}

/** @returns {void} */
export function claim() {
  isTurnedTo = false;
  if (setting("captor").tab !== TAB) ousted = setting("captor").tab;
  claiming = save("captor", { tab: TAB, user: game.user.id, driving: link.state === "driving" }).catch(reportError);
}

/** @returns {boolean} Whether this tab has just taken over, with no bridge to decide it. */
export function claimIfAbandoned() {
  if (isConnected() || isCaptor()) isTurnedTo = false;
  if (isConnected() || link.state === "connecting" || link.state === "unpaired" || isCaptor()) return false;
  const user = game.users.get(setting("captor").user ?? "");
  const abandoned = user === game.user
    ? isTurnedTo || kept("closedTab") === setting("captor").tab
    : !user?.active && game.user.isActiveGM;
  if (abandoned) claim();
  return abandoned;
}

/**
 * Foundry says when a user leaves, but not when one of their tabs does.
 * @param {() => void} check Called when the user's capturing tab may have gone.
 */
export function watchOwnTabs(check) {
  addEventListener("pagehide", () => isCaptor() && keep("closedTab", TAB));
  addEventListener("storage", check);
  // A tab that has crashed, or was in another browser, leaves no word.
  addEventListener("focus", () => {
    isTurnedTo = true;
    check();
  });
}

/**
 * Answers another tab's claim. If both think that they drive, one link is dead, and the bridge knows which.
 * If the other comes back driving, each has a bridge of its own, and the one that came second gives way.
 */
export function defendClaim() {
  const { tab, driving } = setting("captor");
  if (link.state !== "driving" || tab === TAB) return;
  if (!driving) claim();
  else if (tab === ousted) standDown();
  else connect();
}
