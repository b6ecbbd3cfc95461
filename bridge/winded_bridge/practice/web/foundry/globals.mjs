/** The globals that Foundry gives a module, as they are before `init`. */

import { Actor, Item } from "./actor.mjs";
import { ApplicationV2 } from "./application.mjs";
import { canvas } from "./canvas.mjs";
import { ForcedDeletion, ForcedReplacement } from "./changes.mjs";
import { ChatMessage } from "./chat.mjs";
import { Collection } from "./collection.mjs";
import { Combat, Combatant } from "./combat.mjs";
import { Roll } from "./dice.mjs";
import { OWNERSHIP } from "./document.mjs";
import { ActiveEffect, CHANGE_TYPES, MODES, SHOW_ICON, statusEffectList } from "./effect.mjs";
import { Hooks } from "./hooks.mjs";
import { i18n, modules } from "./packages.mjs";
import { DialogV2, notifications } from "./prompts.mjs";
import { Scene, TokenDocument } from "./scene.mjs";
import { generation, seat } from "./seat.mjs";
import { Setting, settings } from "./settings.mjs";
import { AbstractSidebarTab, Sidebar } from "./sidebar.mjs";
import { socket } from "./socket.mjs";
import { strict } from "./strict.mjs";
import { time } from "./time.mjs";
import { ROLES, User } from "./user.mjs";
import * as helpers from "./utils.mjs";
import { fromUuid, fromUuidSync, world } from "./world.mjs";

const V14 = generation >= 14;
const BUILD = V14 ? 367 : 351;
const DOCUMENTS = { ActiveEffect, Actor, ChatMessage, Combat, Combatant, Item, Scene, Setting, TokenDocument, User };
const CORE_STATUSES = ["dead", "unconscious", "sleep", "stun", "prone", "restrain", "paralysis", "blind", "poison"];

/** @param {string} path @param {object} members @returns {object} Strict at every depth. */
function namespace(path, members) {
  const nested = ([key, value]) => [key, helpers.isPlainObject(value) ? namespace(`${path}.${key}`, value) : value];
  return strict(path, Object.fromEntries(Object.entries(members).map(nested)));
}

/** @returns {object} */
function utils() {
  const { equals, isPlainObject, ...common } = helpers;
  const objectsEqual = (a, b) => {
    if (V14) console.warn("foundry.utils.objectsEqual is deprecated since v14: use foundry.utils.equals.");
    return equals(a, b);
  };
  return { ...common, Collection, fromUuid, fromUuidSync, objectsEqual, ...(V14 && { equals, isPlainObject }) };
}

/** @returns {object} */
function config() {
  const status = (id) => ({ id, name: id[0].toUpperCase() + id.slice(1), img: `icons/svg/${id}.svg` });
  return strict("CONFIG", {
    ...Object.fromEntries(Object.values(DOCUMENTS).map((Class) => [Class.documentName, { documentClass: Class }])),
    Dice: { rolls: [Roll] },
    statusEffects: statusEffectList(CORE_STATUSES.map(status)),
    specialStatusEffects: { DEFEATED: "dead" },
    time: { roundTime: 0, turnTime: 0 },
    ui: { sidebar: Sidebar },
  });
}

/** @returns {object} */
function constants() {
  const modes = Object.fromEntries(MODES.map((mode, number) => [mode.toUpperCase(), number]));
  return namespace("CONST", {
    DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP,
    USER_ROLES: ROLES,
    CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
    TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    ...(V14 && { ACTIVE_EFFECT_CHANGE_TYPES: CHANGE_TYPES, ACTIVE_EFFECT_SHOW_ICON: SHOW_ICON }),
    ...(!V14 && { ACTIVE_EFFECT_MODES: modes }),
  });
}

/** @param {import("./game.mjs").System} system @returns {void} */
export function installGlobals({ id, title, version, documentTypes }) {
  const game = strict("game", {
    i18n, modules, settings, socket, time,
    ready: false,
    version: `${generation}.${BUILD}`,
    release: strict("game.release", { generation, build: BUILD, version: `${generation}.${BUILD}` }),
    system: strict("game.system", { id, title, version, documentTypes, grid: { distance: 5, units: "ft" } }),
    world: strict("game.world", { id: seat.world, title: "Practice table" }),
    // The world's documents arrive between `i18nInit` and `setup`.
    user: null, users: undefined, actors: undefined, scenes: undefined, combats: undefined, messages: undefined,

    /** @returns {string | undefined} */
    get userId() { return game.user?.id; },

    /** @returns {object | null} */
    get combat() { return world.Combat.viewed; },
  });
  const foundry = namespace("foundry", {
    utils: utils(),
    documents: DOCUMENTS,
    applications: { api: { ApplicationV2, DialogV2 }, sidebar: { AbstractSidebarTab, Sidebar } },
    ...(V14 && { data: { operators: { ForcedDeletion, ForcedReplacement } } }),
  });
  // An application named in `CONFIG.ui` is undefined, not unknown, until the interface is built.
  const ui = new Proxy(strict("ui", { notifications }), {
    get: (known, key) => (key in CONFIG.ui && !(key in known) ? undefined : known[key]),
  });
  Object.assign(globalThis, DOCUMENTS, {
    CONFIG: config(), CONST: constants(), Hooks, Roll, canvas, foundry, fromUuid, fromUuidSync, game, ui,
    ...(V14 && { _del: new ForcedDeletion(), _replace: ForcedReplacement.create }),
  });
}
