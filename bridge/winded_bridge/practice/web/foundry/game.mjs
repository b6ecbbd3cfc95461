/** Starts the game in Foundry's order: settings, `init`, `i18nInit`, the documents, `setup`, the interface, `ready`. */

import { draw } from "./canvas.mjs";
import { Collection } from "./collection.mjs";
import { applyEntry } from "./database.mjs";
import { installGlobals } from "./globals.mjs";
import { Hooks } from "./hooks.mjs";
import { activate, loadModule } from "./packages.mjs";
import { relay } from "./relay.mjs";
import { generation, seat } from "./seat.mjs";
import { settings } from "./settings.mjs";
import { startClock } from "./time.mjs";
import { USERS, seatUsers } from "./user.mjs";
import { fixedId, world } from "./world.mjs";

/** @typedef {import("./relay.mjs").Entry} Entry */

/**
 * A game system, as the stand-in models it.
 * @typedef {object} System
 * @property {string} id
 * @property {string} title
 * @property {string} version
 * @property {number[]} generations Those that it runs on.
 * @property {{Item: string[], ChatMessage: string[]}} documentTypes
 * @property {() => void} init Sets its classes, settings and configuration.
 * @property {() => object[]} actors The world's actors at the start, by the ids that `roster.mjs` places.
 * @property {(actor: object) => object} readout The numbers that its sheet would show.
 * @property {(actor: object) => {label: string, action: string, item: string}[]} buttons
 * @property {Record<string, (actor: object, ...rest: any[]) => Promise<unknown>>} actions What a user does on a sheet.
 */

const CLOCK = { _id: fixedId("core.time"), key: "core.time", value: "0" };

/** A combat's steps move the clock too, so its writes stay in line with theirs. @param {Entry} entry */
const isSetting = ({ type, data }) => type === "Setting" && data[0]._id !== CLOCK._id;

/** @param {Record<string, object[]>} contents As the world began. @param {Entry[]} log @returns {void} */
function load(contents, log) {
  for (const [type, sources] of Object.entries(contents)) {
    for (const source of sources) world[type].set(source._id, new CONFIG[type].documentClass(source));
  }
  for (const entry of log) applyEntry(entry, true);
}

/**
 * @param {System} system
 * @param {object[]} scenes
 * @param {string} moduleId
 * @returns {Promise<void>}
 */
export async function startGame(system, scenes, moduleId) {
  if (!system.generations.includes(generation)) {
    throw new Error(`${system.title} ${system.version} does not run on Foundry v${generation}.`);
  }
  installGlobals(system);
  settings.register("core", "combatTrackerConfig", { scope: "world", type: Object, default: { skipDefeated: false } });
  const { log, online } = await relay.join(`${seat.world}.${generation}.${seat.system}`, fixedId(seat.user));
  load({ User: USERS, Setting: [CLOCK] }, log.filter(isSetting));
  Hooks.once("init", () => system.init());
  seat.modules.forEach((id) => activate({ id }));
  const loadTranslations = await loadModule(moduleId);

  Hooks.callAll("init");
  await loadTranslations();
  Hooks.callAll("i18nInit");
  load({ Actor: system.actors(), Scene: scenes }, log.filter((entry) => !isSetting(entry)));
  seatUsers(online, true);
  startClock();
  const { User: users, Actor: actors, Combat: combats, ChatMessage: messages } = world;
  Object.assign(game, { user: users.get(fixedId(seat.user)), users, actors, combats, messages, scenes: world.Scene });
  // This world keeps no items outside its actors.
  game.items = new Collection();
  Hooks.callAll("setup");
  for (const [name, Application] of Object.entries(CONFIG.ui)) ui[name] = new Application();
  await ui.sidebar.render();
  draw(world.Scene.active);
  game.ready = true;
  Hooks.callAll("ready");
  relay.listen(applyEntry, seatUsers);
}
