/** Keeps the page drawn, and turns its buttons into what a Foundry user would do. */

import { ActivityUsageDialog } from "../dnd5e/usage-dialog.mjs";
import { refund, spendAgain } from "../dnd5e/use.mjs";
import { TokenHUD } from "../foundry/hud.mjs";
import { relay } from "../foundry/relay.mjs";
import { seat } from "../foundry/seat.mjs";
import { createCombat, move } from "../play.mjs";
import { bar } from "./bar.mjs";
import { followChat } from "./chat.mjs";
import { patch } from "./html.mjs";
import { scene } from "./scene.mjs";
import { tracker } from "./tracker.mjs";

/** @typedef {import("../foundry/game.mjs").System} System */

/** @returns {Promise<void>} Heroes and monsters take turns about. */
async function begin() {
  const actors = canvas.scene.tokens.map((token) => token.actor).filter(Boolean);
  const place = (actor) => actors.filter((other) => other.hasPlayerOwner === actor.hasPlayerOwner).indexOf(actor);
  await (game.combat ?? await createCombat(actors.toSorted((a, b) => place(a) - place(b)))).startCombat();
}

/** @param {System} system @returns {Record<string, (value: string, token: object) => unknown>} By `data-do`. */
function commands({ actions, buttons }) {
  /** By token id, so that Roll damage is for what was just used. @type {Map<string, string>} */
  const lastUsed = new Map();
  let dialog;
  const deed = (action) => [action, async (item, { id, actor }) => {
    if (action !== "use") lastUsed.set(id, item);
    // The GM plays everyone, and so casts in one click.
    const activity = !game.user.isGM && actor.items.getName(item).system.activities?.contents[0];
    if (activity?.requiresSpellSlot) {
      await dialog?.close();
      dialog = new ActivityUsageDialog(activity);
      return actions[action](actor, item, { dialog });
    }
    return actions[action](actor, item);
  }];
  const step = (method) => [method, () => game.combat[method]()];
  return {
    ...Object.fromEntries(["attack", "cast", "use"].map(deed)),
    ...Object.fromEntries(["nextTurn", "previousTurn", "nextRound", "endCombat"].map(step)),
    begin,
    refund: (id) => refund(game.messages.get(id)),
    spendAgain: (id) => spendAgain(game.messages.get(id)),
    erase: (id) => game.messages.get(id).delete(),
    rollDamage: (_, { id, actor }) => actions.rollDamage(actor, lastUsed.get(id) ?? buttons(actor)[0].item),
    hurt: (amount, { actor }) => actions.hurt(actor, Number(amount)),
    move: (_, { actor }) => move(actor),
    select: (_, { object }) => (object.controlled ? object.release() : object.control({ releaseOthers: false })),
    target: (_, { object }) => object.setTarget(!object.isTargeted),
    advance: (seconds) => game.time.advance(Number(seconds)),
    theme: () => ["theme-dark", "theme-light"].forEach((theme) => document.body.classList.toggle(theme)),
    rest: async (type) => {
      const heroes = game.actors.filter((actor) => actor.hasPlayerOwner && actor.isOwner);
      for (const hero of heroes) await actions.rest(hero, type, { advanceTime: hero === heroes.at(-1) });
    },
  };
}

/** @param {System} system @returns {void} */
export function drawTable(system) {
  const draw = () => {
    patch("practice-bar", bar());
    patch("practice-tracker", tracker());
    if (seat.cards) patch("practice-scene", scene(system));
  };
  let frame;
  const redraw = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
  relay.addEventListener("change", redraw);
  for (const hook of ["controlToken", "targetToken", "canvasReady"]) Hooks.on(hook, redraw);

  const byName = commands(system);
  document.getElementById("practice").addEventListener("click", async ({ target, detail }) => {
    const pressed = target.closest("[data-do]");
    // A card's buttons and Begin combat change or go at the first click, and in Foundry a dialog stands before a rest.
    if (detail > 1 && pressed?.matches(".chat-message *, [data-do=begin], [data-do=rest]")) return;
    const token = canvas.scene.tokens.get(target.closest("[data-token]")?.dataset.token);
    try {
      if (pressed) await byName[pressed.dataset.do](pressed.value, token);
    } catch (error) {
      ui.notifications.error(foundry.utils.escapeHTML(error.message));
      throw error;
    }
  });
  const hud = new TokenHUD();
  document.getElementById("practice").addEventListener("click", () => hud.close());
  document.getElementById("practice-scene").addEventListener("contextmenu", (event) => {
    const token = canvas.scene.tokens.get(event.target.closest("[data-token]")?.dataset.token);
    if (!token?.isOwner) return;
    event.preventDefault();
    hud.bind(token.object);
  });
  draw();
  followChat();
  // A module's tab comes after the stand-in's own.
  const tabs = Object.keys(CONFIG.ui.sidebar.TABS);
  ui[tabs.find((name) => name !== "settings") ?? "settings"].activate();
}
