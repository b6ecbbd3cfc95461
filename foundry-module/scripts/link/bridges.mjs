/** Chooses this browser's bridge: the one that is built into a packaged module, or a separate one that is paired. */
import { setting, worldId } from "../settings.mjs";

/** @typedef {typeof import("../built-in/socket.mjs")} BuiltIn */

/** @type {BuiltIn | Error} */
let loaded;

/** @returns {boolean} `winded package` sets this flag when it adds the built-in bridge to the module. */
export const hasBuiltIn = () => Boolean(/** @type {any} */ (game.modules.get("winded")).flags.winded?.builtIn);

/** @returns {boolean} */
export const usesBuiltIn = () => hasBuiltIn() && (!setting("key") || setting("prefersBuiltIn"));

/** @returns {boolean} Whether this browser has any bridge to connect to. */
export const hasBridge = () => hasBuiltIn() || Boolean(setting("key"));

/** @returns {Promise<void>} Only a GM's tab loads this code, and Python is not fetched until a socket is opened. */
export async function loadBuiltIn() {
  if (hasBuiltIn()) loaded = await import("../built-in/socket.mjs").catch((error) => error);
}

/** @returns {BuiltIn} Throws the reason if it could not be loaded. */
export function builtIn() {
  if (loaded instanceof Error) throw loaded;
  return loaded;
}

/**
 * @param {boolean} hasFailed Whether the last try found no bridge.
 * @returns {WebSocket} The built-in bridge's socket has the same shape.
 */
export function openSocket(hasFailed) {
  if (usesBuiltIn()) return /** @type {any} */ (new (builtIn().BuiltInSocket)(worldId()));
  // Firefox delays each try at an address that has failed, by up to a minute, but counts each path apart.
  // The bridge ignores the path. A proxy may not, so an address with TLS or with a path stays as it was typed.
  const typed = setting("address");
  return new WebSocket(hasFailed ? typed.replace(/^(ws:\/\/[^/?]+)\/?$/, `$1/${Date.now()}`) : typed);
}
