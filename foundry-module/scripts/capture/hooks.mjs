/** The one list of what capturing listens to. */
import { isConnected, link } from "../link/link.mjs";
import { loadQueue } from "../link/outbox.mjs";
import { setPair, setting } from "../settings.mjs";
import { linkChanged, settingChanged, welcomed } from "../signals.mjs";
import { attempt, onHook } from "../trouble.mjs";
import { t, warn } from "../words.mjs";
import { keyOf, party } from "../world/actors.mjs";
import { noteChatTime } from "../world/chat-time.mjs";
import { takeUpOldSheet } from "../write/numbers.mjs";
import { sync, syncEveryone } from "../write/writer.mjs";
import { claim, claimIfAbandoned, defendClaim, isCapturing, watchOwnTabs } from "./capturing-tab.mjs";
import { reportCard } from "./cards.mjs";
import { catchUp } from "./catching-up.mjs";
import { reportClock } from "./clock.mjs";
import { reportMove } from "./moves.mjs";
import {
  describe, forgetDeleted, forgetDescriptions, introduce, introduceIfDropped, introduceQueued, isKnown,
} from "./sheets.mjs";
import { reportEnd, reportTracker } from "./trackers.mjs";

/**
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} handler
 * @returns {(...args: A) => unknown} The same handler, which now runs only in the capturing tab.
 */
function capturing(handler) {
  return (...args) => isCapturing() && handler(...args);
}

/**
 * One operation fires a hook for each of its documents, and may do so before their parent has caught up.
 * @template T
 * @param {(subject: T) => void} handler
 * @returns {(subject: T | null | undefined) => void} Calls it once for each subject, just afterwards.
 */
function batched(handler) {
  /** @type {Set<T>} */
  const subjects = new Set();
  return (subject) => {
    if (!subject || subjects.has(subject)) return;
    subjects.add(subject);
    queueMicrotask(() => subjects.delete(subject) && isCapturing() && handler(subject));
  };
}

const combatantsChanged = batched(/** @param {Combat} combat */ (combat) => reportTracker(combat));

const actorChanged = batched(
  /** @param {Actor} actor */ (actor) => {
    const key = keyOf(actor);
    if (isKnown(key)) describe(key);
    else if (actor.hasPlayerOwner) introduce(party());
    if (isKnown(key)) sync([key]);
  },
);

/**
 * Winded's own documents say nothing of the sheet, and restoring one at once could start a fight with another module.
 * @param {any} document An item or an effect.
 */
function embeddedChanged({ flags, parent }) {
  if (!flags.winded) actorChanged(parent?.documentName === "Item" ? parent.actor : parent);
}

/**
 * A new actor may be a copy, with the effects and the damage of another.
 * @param {Actor | null} actor
 */
function actorCreated(actor) {
  if (!actor || keyOf(actor) !== actor.uuid) return;
  sync([actor.uuid]);
  actorChanged(actor);
}

/**
 * @param {TokenDocument} token
 * @param {any} options Names the token's successor, as when a shape-changer reverts.
 */
function tokenDeleted(token, options) {
  const successor = options.replacements?.[token.id ?? ""];
  if (!successor || !token.actor?.isToken) return forgetDeleted(token.uuid);
  const key = keyOf(token.actor);
  setPair("aliases", token.uuid, undefined);
  setPair("aliases", successor, key);
  takeUpOldSheet(key, token);
  sync([key]);
}

/**
 * A token that is linked, unlinked or given another actor is somebody else.
 * @param {TokenDocument} token
 */
function tokenActorReplaced(token) {
  forgetDeleted();
  actorCreated(token.actor);
  game.combats.forEach(combatantsChanged);
}

/** Takes over while the bridge is down. This browser's queue then says how far chat has been read. */
function takeOverIfAbandoned() {
  if (!claimIfAbandoned()) return;
  loadQueue();
  catchUp(true);
}

/** Runs in a GM's tab, once the game is ready. */
export function startCapturing() {
  for (const hook of /** @type {const} */ (["createChatMessage", "updateChatMessage"])) {
    onHook(hook, (/** @type {ChatMessage} */ message) => {
      noteChatTime(message);
      if (isCapturing()) attempt(message, () => reportCard(message));
    });
  }
  onHook("updateCombat", (combat, changed, /** @type {any} */ options) => {
    const begins = changed.round === 1 && options.direction !== -1;
    const isDown = !isConnected() && link.state !== "waiting";
    if (begins && isDown && setting("mode") !== "paused") warn(t("Link.DownAtCombat"));
    if (!isCapturing() || !("round" in changed || "turn" in changed)) return;
    reportTracker(combat, options.direction ?? 0);
  });
  onHook("combatTurnChange", (combat) => combatantsChanged(combat));
  for (const hook of /** @type {const} */ (["createCombatant", "updateCombatant", "deleteCombatant"])) {
    onHook(hook, (/** @type {Combatant} */ { parent, actor }) => {
      combatantsChanged(parent);
      actorChanged(actor);
    });
  }
  onHook("deleteCombat", capturing((combat) => {
    reportEnd(combat);
    for (const { actor, defeated } of combat.combatants) if (defeated) actorChanged(actor);
  }));
  onHook("updateWorldTime", capturing(reportClock));

  onHook("createActor", capturing(actorCreated));
  onHook("createToken", capturing((token) => actorCreated(token.actorLink ? null : token.actor)));
  onHook("createScene", capturing(syncEveryone));
  onHook("updateActor", capturing((actor, changed) => {
    if (!isKnown(keyOf(actor))) introduceIfDropped(actor, changed);
    if (changed.system || !changed.flags?.winded) actorChanged(actor);
  }));
  onHook("updateToken", capturing((token, changed, options) => {
    reportMove(token, changed, options);
    if ("actorLink" in changed || "actorId" in changed) tokenActorReplaced(token);
    actorChanged(token.actor);
  }));
  for (const action of /** @type {const} */ (["create", "update", "delete"])) {
    onHook(`${action}Item`, embeddedChanged);
    onHook(`${action}ActiveEffect`, embeddedChanged);
  }
  onHook("deleteActor", capturing((actor) => forgetDeleted(actor.uuid)));
  onHook("deleteScene", capturing((scene) => forgetDeleted(scene.uuid)));
  onHook("deleteToken", capturing(tokenDeleted));

  onHook("userConnected", takeOverIfAbandoned);
  watchOwnTabs(takeOverIfAbandoned);
  linkChanged.on(() => {
    if (!isConnected()) forgetDescriptions();
    takeOverIfAbandoned();
  });
  welcomed.on(() => {
    forgetDescriptions();
    introduceQueued();
    if (link.state !== "driving") return;
    claim();
    catchUp(true);
  });
  settingChanged.on((key) => {
    if (key === "captor") defendClaim();
    if (key === "captor" && link.state === "waiting") takeOverIfAbandoned();
    if (key === "mode") catchUp(false);
    if (key === "dice") game.actors.forEach(actorChanged);
    if (key === "party" && isCapturing()) introduce(party());
  });
}
