/** `Hooks`. Handlers are never awaited, and one that throws does not stop the rest. */

import { notModelled, strict } from "./strict.mjs";

const DOCUMENTS = "Actor|ActiveEffect|Item|Scene|Token|Combat|Combatant|ChatMessage|Setting|User";

/** The hooks that the stand-in fires. Those with a dot belong to a system or a module. */
const MODELLED = new RegExp(`^(${[
  "init|i18nInit|setup|ready|canvasReady|userConnected|updateWorldTime|controlToken|targetToken",
  "getChatMessageContextOptions|collapseSidebar|renderTokenHUD|renderActivityUsageDialog",
  "combatStart|combatTurn|combatRound|combatTurnChange|changeSidebarTab|renderChatMessageHTML",
  `(preCreate|preUpdate|preDelete|create|update|delete)(${DOCUMENTS})`,
  ".+\\..+",
].join("|")})$`);

/** @type {Map<number, {name: string, handler: Function, once: boolean}>} */
const listeners = new Map();
let lastId = 0;

/** @param {string} name @param {unknown[]} args @param {boolean} cancellable @returns {boolean} */
function fire(name, args, cancellable) {
  for (const [id, listener] of [...listeners]) {
    if (listener.name !== name) continue;
    if (listener.once) listeners.delete(id);
    try {
      if (listener.handler(...args) === false && cancellable) return false;
    } catch (error) {
      console.error(`Error in a handler of the hook ${name}`, error);
    }
  }
  return true;
}

export const Hooks = strict("Hooks", {
  /** @param {string} name @param {Function} handler @param {{once?: boolean}} [options] @returns {number} */
  on(name, handler, { once = false } = {}) {
    if (!MODELLED.test(name)) notModelled(`the hook ${name}`);
    listeners.set(++lastId, { name, handler, once });
    return lastId;
  },

  /** @param {string} name @param {Function} handler @returns {number} */
  once: (name, handler) => Hooks.on(name, handler, { once: true }),

  /** @param {string} name @param {Function | number} handlerOrId @returns {void} */
  off(name, handlerOrId) {
    for (const [id, listener] of listeners) {
      if (listener.name === name && [id, listener.handler].includes(handlerOrId)) listeners.delete(id);
    }
  },

  /** @param {string} name @param {...unknown} args @returns {boolean} False if a handler cancelled. */
  call: (name, ...args) => fire(name, args, true),

  /** @param {string} name @param {...unknown} args @returns {boolean} */
  callAll: (name, ...args) => fire(name, args, false),
});
