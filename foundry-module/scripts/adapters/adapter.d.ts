/** What the module needs from a host system. `docs/reference/extending.md` shows how to add one. */
export interface Adapter {
  /** Neutral facts about an actor, read without Winded's own penalties in them. */
  sheet(actor: Actor): Sheet;

  /**
   * What a chat message says was done, or null. It must give the same answer later and in another browser,
   * because catching up reads old messages.
   */
  read(message: ChatMessage): Report | null;

  /**
   * Runs in the author's browser before a message is stored. What it returns is kept in
   * `flags.winded.note`, for facts that `read` needs and that only this browser, or this moment, knows.
   * With `replaces`, the id of a deleted card, this one takes its place.
   */
  note?(message: ChatMessage, options: Record<string, unknown>): object | undefined;

  /**
   * The system's own rolls, by the fact of the sheet that each adds. One posts its card with `flags.winded.answers`:
   * the `question`, and how much of the total is `included` beyond that fact, Winded's own penalty among it.
   * It resolves to null if the player cancels.
   */
  rolls?: Record<string, (actor: any, question: string, disadvantage: boolean) => Promise<unknown>>;

  /** The same as `flags.winded.answers`, for a system whose roll cannot carry that flag. */
  answers?(message: ChatMessage): { question: string; included?: number } | undefined;

  /** Registers the adapter's own hooks and settings. Runs once in every browser, during `init`. */
  init?(): void;

  /** The kind of embedded document that carries penalties in this system. */
  effectType: "ActiveEffect" | "Item";

  /**
   * Creation data for every document that should be on the actor, each under a stable key of the adapter's
   * choosing. The writer marks them as Winded's, and creates, updates and deletes until the actor matches.
   * Only called when there is something to show. It never writes.
   */
  effects(actor: Actor, look: Look): Record<string, object> | Promise<Record<string, object>>;

  /** Where `effectType` is "Item": ActiveEffects that the actor needs as well, kept in step in the same way. */
  extraActiveEffects?(actor: Actor, look: Look): Record<string, object>;

  /**
   * Runs just before the document with this key is created, to end what cannot go on beside it. It may write.
   * The documents that it says it has deleted are made again if the cause is undone.
   */
  beforeEffect?(actor: Actor, key: string): Promise<any[]>;

  /** Whether what `beforeEffect` ended could go on now. */
  mayResume?(actor: Actor): boolean;

  /** The statuses that `effects` can apply for a house rule. Default: all in `CONFIG.statusEffects`. */
  conditions?: string[];

  /** The system's conditions that are numbers on the sheet, by their status ids. Every sheet reports them. */
  numbers?: Record<string, NamedNumber>;

  /** What "Check this world" reads back from a copy of a creature, to see whether `effects` did anything. */
  gauges(actor: Actor): Gauges;

  /** Whether the actor is at 0 hit points. The Roster asks this of everyone at each redraw. */
  isDown(actor: Actor): boolean;

  /** The unit in which this table counts speed. Default: feet. */
  speedUnit?(): keyof typeof import("../phrases.mjs").FEET_PER_UNIT;

  /** The data paths of hit points on this actor, or null if it has none that we know of. */
  hitPoints(actor: Actor): HitPointPaths | null;

  /** The actor whose fatigue this one carries: the original of a shape-changer. Default: itself. */
  original?(actor: Actor): Actor;

  /** The actor that stands in for this one now: the inverse of `original`. Default: itself. */
  currentForm?(actor: Actor): Actor;

  /** The flags of the sheet that an unlinked token in another shape gets when it changes back. */
  formerFlags?(token: TokenDocument): Actor["flags"] | undefined;

  /** The actor's spells and weapons, which a GM may mark. */
  markable(actor: Actor): Item[];

  /** For price lists: the deed that `read` would report for each item, and for each slot level from the lowest up. */
  uses?(actor: Actor): { item: Item; deed: Deed }[];

  /** For forecasts: the actor's spell slots when it is rested. */
  slots?(actor: Actor): [level: number, count: number][];

  /** For forecasts: the attack bonus of a weapon that is equipped, and undefined for any other item. */
  toHit?(item: Item): number | undefined;

  /** Calls `show` whenever the system's dialog for using an item opens or changes. Runs once in every browser. */
  watchCasting?(show: ShowPrice): void;

  /** The marks that an item has until the GM changes them. */
  defaultMarks?(item: Item): { drain?: "full" | "partial" };
}

/** A condition with levels. */
export interface NamedNumber {
  /** How far a stage or a house rule that applies the condition may raise it. */
  most: number;
  /** The highest that the system can show. */
  top(): number;
  /** Undefined if this actor cannot have it. */
  read(actor: Actor): number | undefined;
  /** A data path that is another name for it. */
  path?: string;
  set(actor: Actor, value: number): Promise<unknown>;
  /** Whether the number has been written, by any hand, and the system has yet to show that. */
  isSettling?(actor: Actor): boolean;
}

export interface HitPointPaths {
  value: string;
  temp?: string;
  max?: string;
  /** Whether `value` counts wounds, from 0. The actor bears `max` of them, and is down at the next. */
  countsUp?: boolean;
}

/** Puts the price of using the item at that level just before an element of the dialog. */
export type ShowPrice = (item: Item, level: number | undefined, before: Element) => Promise<void>;

/** The sheet's own totals, by short names that name nobody. Each should fall under the modifier of its group. */
export interface Gauges extends Record<"attack" | "defense" | "rolls" | "speed", Record<string, number>> {
  /** Whether it is a fault if `hitPoints` finds none. */
  hasHitPoints: boolean;
  /** Whether the actor has one of `Look`'s statuses. Undefined if it cannot have it. */
  shows(status: string): boolean | undefined;
}

/** Leave out what the system does not know. */
export interface Sheet {
  /** The default is a creature. */
  kind?: "creature" | "vehicle" | "group" | "hazard" | "object";
  /** Lower case, in English: "humanoid", "undead", "construct". */
  creature_type?: string;
  human?: boolean;
  /** As typed on the sheet. */
  age?: string;
  /** The heaviest worn. */
  armor?: "none" | "light" | "medium" | "heavy";
  shield?: boolean;
  /** The highest level among its spell slots and its spells; 0 for cantrips alone. */
  spell_level?: number;
  /** The whole bonus but for its dice, exhaustion included, as are `athletics` and `medicine`. */
  con_save?: number;
  /** `lucky` rolls a 1 again. `extra` has the sides of up to 10 bonus dice, negative for one that is taken off. */
  con_save_dice?: { mode?: "advantage" | "disadvantage" | "both"; lucky?: boolean; extra?: number[] };
  /** Whether its own game makes it immune to exhaustion or fatigue. */
  immune?: boolean;
  /** Which of "fire" and "cold" it resists or is immune to. */
  resists?: string[];
  /** Whether its armor can be slept in. */
  comfortable_armor?: boolean;
  /** These three are the world's: its edition of 5e, the fatal level of exhaustion, and if a long rest takes days. */
  edition?: 2014 | 2024;
  deadly_exhaustion?: number;
  slow_rests?: boolean;
  con_mod?: number;
  athletics?: number;
  medicine?: number;
  wis_mod?: number;
  dex_mod?: number;
  /** Carried weight as a share of capacity: 0.6 is 60%. */
  carried?: number;
  /** The module adds these two. An actor is down at 0 hit points, or if it is marked defeated. */
  down?: boolean;
  numbers?: Record<string, { value: number; applied?: number; most?: number }>;
}

export interface Report {
  actor: Actor;
  item?: Item | null;
  /** At most one of each type. */
  deeds: Deed[];
  /** Whether the card records a slot or a use as spent. Turning false is a refund. */
  spent?: boolean;
  /** For a deed that has just been added: the id of the card that its roll was moved from, if any. */
  rolledOn?(type: string): string | undefined;
  /** Whether a module will move this card's roll to another and delete it. */
  fleeting?: boolean;
}

/** `target` and `targets` are actor UUIDs. */
export type Deed =
  | { type: "attack"; ranged?: boolean; spell?: boolean; target?: string; hit?: boolean; critical?: boolean }
  | { type: "cast"; level: number; name?: string; path?: string; divine?: boolean; continuing?: boolean }
  | { type: "action" }
  /** An item is used, and that is none of the above. */
  | { type: "use" }
  | { type: "roll"; question: string; total: number; included?: number }
  /** `amount` is what was rolled. `dealt` is what is left of it after resistances, where the system can say. */
  | { type: "damage"; amount: number; dealt?: number; targets: string[] }
  /** `removed` is what the rest took off each number on the sheet, by its name in `numbers` or its path. */
  | { type: "rest"; long: boolean; hours: number; removed?: Record<string, number> };

/** How a condition should show on an actor. It holds no track value, as players can read any actor. */
export interface Look {
  /** Plain text: the worst condition that gives a penalty, such as "Exposed". An NPC's is neutral. */
  name: string;
  img: string;
  /** HTML, already escaped: the penalties, and what no system can enforce. An NPC's is empty. */
  description: string;
  /** Whole numbers, zero when absent. `speed` is in feet; `speed_factor` is 1 when absent. */
  modifiers: { attack: number; defense: number; rolls: number; speed: number; speed_factor: number };
  /**
   * Ids such as "exposed", "incapacitated", "unconscious", "dead". A rule set may bring others: one that the
   * system does not know needs nothing.
   */
  statuses: string[];
}
