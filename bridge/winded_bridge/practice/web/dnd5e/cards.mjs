/** The shapes of dnd5e's chat messages, by version. */

import { ChatMessage } from "../foundry/chat.mjs";
import { fromUuidSync, world } from "../foundry/world.mjs";
import { since } from "./version.mjs";

/**
 * @typedef {import("./item.mjs").Activity} Activity
 * @typedef {{slotLevel?: number, scaling: number, deltas: object | null, concentration?: string}} Spent
 * @typedef {object} Cards
 * @property {string[]} types The message types that the version has.
 * @property {(activity: Activity, spent: Spent) => object} usage
 * @property {(activity: Activity, type: string, details: {mode?: string, origin?: string}) => object} roll
 * @property {(item: object) => object} shown
 * @property {(deltas: object | null) => object} spent The change to a usage card that spends again, or refunds.
 * @property {(message: ChatMessage) => {item?: object, activity?: object, origin?: string, deltas?: object}} sources
 */

/** @param {{id: string, type: string, uuid: string}} source @returns {object} */
const reference = ({ id, type, uuid }) => ({ id, type, uuid });

/** @param {(token: object) => object} identify @returns {object[]} The user's targets. */
function targets(identify) {
  return [...game.user.targets].map(({ document: token, actor }) => (
    { name: token.name, img: actor.img, ac: actor.system.attributes.ac.value, ...identify(token) }
  ));
}

/** @param {Activity} activity @returns {object} */
export function flagsOf(activity) {
  const aimedAt = targets((token) => ({ uuid: token.actor.uuid }));
  return { activity: reference(activity), item: reference(activity.item), targets: aimedAt };
}

/** @type {Cards} */
export const CARDS_5 = {
  types: ["usage", "rest", "request", "turn"],
  usage: (activity, { slotLevel, scaling, deltas, concentration }) => ({
    type: "usage",
    flags: { dnd5e: flagsOf(activity) },
    system: { spellLevel: slotLevel, scaling, deltas, concentration },
  }),
  roll: (activity, type, { mode: attackMode, origin: originatingMessage }) => ({
    flags: { dnd5e: { ...flagsOf(activity), messageType: "roll", roll: { type, attackMode }, originatingMessage } },
  }),
  spent: (deltas) => ({ "system.deltas": deltas }),
  shown: (item) => ({ flags: { dnd5e: { item: reference(item) } } }),
  sources: ({ flags: { dnd5e }, system }) => ({ ...dnd5e, origin: dnd5e?.originatingMessage, deltas: system.deltas }),
};

/** @param {object} item @returns {object} */
const itemSource = (item) => ({ ...reference(item), name: item.name, img: item.img, compendiumSource: null });

/** @param {Activity} activity @returns {object} */
function systemOf(activity) {
  return {
    activity: { ...reference(activity), name: activity.name },
    item: itemSource(activity.item),
    targets: targets((token) => ({ actor: token.actor.uuid, token: token.uuid })),
  };
}

/** @type {Cards} */
export const CARDS_6 = {
  spent: CARDS_5.spent,
  types: [...CARDS_5.types, "attack", "damage", "healing", "save", "check", "item"],
  usage: (activity, { slotLevel, ...spent }) => ({
    type: "usage",
    system: { ...systemOf(activity), level: slotLevel ?? activity.item.system.level ?? null, ...spent },
  }),
  roll: (activity, type, { mode, origin }) => ({ type, system: { ...systemOf(activity), mode, origin } }),
  shown: (item) => ({ type: "item", system: { item: itemSource(item), level: item.system.level ?? null } }),
  sources: (message) => message._source.system,
};

export class ChatMessage5e extends ChatMessage {
  /** @type {Cards} */
  static cards;

  /** @returns {void} */
  prepareData() {
    super.prepareData();
    if (this.system.origin) this.system.origin = world.ChatMessage.get(this.system.origin) ?? null;
    if (this.type !== "damage" || !since("6.1")) return;
    const value = () => ({ ignore: { resistance: new Set(this.system.applicationOptions?.ignore.resistance) } });
    Object.defineProperty(this.system, "getDamageApplicationOptions", { value, configurable: true });
  }

  /** @returns {object | undefined} */
  getAssociatedActor() { return this.speakerActor ?? undefined; }

  /** @returns {ChatMessage5e} */
  getOriginatingMessage() { return world.ChatMessage.get(ChatMessage5e.cards.sources(this).origin) ?? this; }

  /** @param {string} type Such as "attack". @returns {ChatMessage5e[]} The rolls made from this card, oldest first. */
  getAssociatedRolls(type) {
    const isOfType = (message) => (message.flags.dnd5e?.roll?.type ?? message.type) === type;
    return world.ChatMessage.filter((each) => ChatMessage5e.cards.sources(each).origin === this.id && isOfType(each));
  }

  /** @returns {object | undefined} One that was used up is rebuilt from the card that spent it. */
  getAssociatedItem() {
    const { item } = ChatMessage5e.cards.sources(this);
    const { deltas } = ChatMessage5e.cards.sources(this.getOriginatingMessage());
    const usedUp = deltas?.deleted?.find(({ _id }) => _id === item.id);
    const parent = this.getAssociatedActor();
    return fromUuidSync(item?.uuid) ?? (usedUp && parent && new CONFIG.Item.documentClass(usedUp, { parent }));
  }

  /** @returns {Activity | undefined} */
  getAssociatedActivity() {
    return this.getAssociatedItem()?.system.activities?.get(ChatMessage5e.cards.sources(this).activity?.id);
  }
}
