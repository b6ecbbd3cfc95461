/** Winded's settings, flags and hook, as Foundry's types want them declared. */
import "fvtt-types/configuration";
import type { Lesson } from "./teach/lessons.mjs";
import type { Condition, Notice, OpenQuestion, Whereabouts } from "./wire.d.ts";

export interface Settings {
  address: string;
  key: string;
  /** Whether the GM has chosen the built-in bridge, though this browser has a pairing key. */
  prefersBuiltIn: boolean;
  world: string;
  /** The version of these settings. */
  format: number;
  mode: "on" | "score" | "paused";
  /** The mode before the pause. */
  resumesTo: Settings["mode"];
  dice: "automatic" | "own";
  chat: "off" | "changes" | "all";
  activity: string;
  /** The capturing tab. */
  captor: { tab?: string; user?: string; driving?: boolean; line?: string };
  /** The user whose tab drives, or nobody while the bridge is down. */
  linked: string;
  /** The keys of the controls that the GM has closed to players. */
  closed: string[];
  /** The save, and the chat time that it covers. Empty until Winded is first switched on. */
  worldSave: WorldSave;
  /** The chat time at which the last pause ended. */
  watchedSince: number;
  /** Whether actors' records of damage have been removed, so that the damage so far is not owed. */
  untouched: boolean;
  records: Records[];
  /** Clock time that the GM had yet to account for under Winded 0.1.0. The bridge takes it over. */
  jump: { id?: string; seconds?: number };
  /** The seconds by which the game system is about to move the clock for a rest. */
  restMove: number;
  /** Lists of pairs, as Foundry would read the dots in a UUID key as nesting. */
  party: [key: string, member: boolean][];
  marks: [item: string, marks: Record<string, any>, name?: string][];
  aliases: [token: string, key: string][];
  /** Those who have fought in a combat without being in its tracker. */
  followers: [key: string, combat: string][];
  lessons: Lesson[];
  /** The form of the last day of travel. */
  travel: [field: string, value: any][];
  /** Whether the GM has been told that this system's cards need teaching. */
  hinted: boolean;
}

export interface WorldSave {
  time?: number;
  /** This names the latest journal entry that the save covers. */
  stamp?: string;
  /** Null once the GM has given up a damaged one. */
  save?: string | null;
  /** How many saves the world has had. */
  serial?: number;
}

/** Whether a token has moved in a round. */
export interface MoveNote {
  combat: string;
  round: number;
  moved: boolean;
  /** Where it stood before, as "x,y". */
  from: string;
}

/** Something that happened to a card after it was written: a roll was added or changed, or it was refunded. */
export interface Step {
  at: Whereabouts | null;
  /** By the server's clock. Absent while this is the card's last change, which the server dates. */
  time?: number | null;
  /** The id of the card that the roll was moved from. */
  from?: string;
}

/** How much of Winded's changes a number on a sheet has had. */
export interface NumberRecord {
  name: string;
  total: number;
  /** How much of the total are levels that a stage or a house rule gives, and how many the actor had besides. */
  temporary?: number;
  floor?: number;
  /** For a change that takes a second request: what holds instead, for as long as the sheet shows this `value`. */
  before?: Omit<NumberRecord, "name" | "before"> & { value: number };
}

/** How much of the bridge's running totals an actor has had. `total` is its damage, and `taken` what that cost. */
export interface TotalsRecord {
  /** A list, as Foundry would read the dots in a path as nesting. */
  numbers?: NumberRecord[];
  /** Absent in version 1, which had no `line`. */
  version?: number;
  /** Rises with each write. Winded 0.2.0 wrote none. */
  serial?: number;
  line?: string;
  total: number;
  taken: [from: "value" | "temp" | "none", points: number][];
  uuid: string;
  /** The UUID of the shape whose hit points `taken` came from. */
  form: string;
  stamp: string;
}

/** The world's copy of an actor's record. */
export interface Records {
  uuid: string;
  damage?: TotalsRecord;
  /** Up to 0.2.1 the levels that house rules gave had a record of their own. */
  levels?: object;
}

declare global {
  interface FlagConfig {
    Actor: { winded: { damage?: TotalsRecord | null; view?: string | null; values?: Record<string, number> | null } };
    /** When each of a GM's browsers last opened the world, or played in it with no bridge. */
    User: { winded: { visits?: Record<string, number> } };
    Token: { winded: { moves?: MoveNote[] } };
    /** Up to 0.2.1, the moves that were made on its turns. */
    Combatant: { winded: Record<string, boolean> };
    ChatMessage: {
      winded: {
        at?: Whereabouts | null;
        note?: { replaces?: string };
        /** Null for a deed that is not to count: it was added during a pause, or has counted on another card. */
        later?: Record<string, Step | null>;
        copy?: boolean;
        /** On Winded's own messages: the stamp of the result that it announces. */
        tells?: string;
        /** On Winded's own messages: their sentences, with their keys, as JSON. */
        says?: string;
        /** On a prompt: the roll that it asks for. On a roll made from one: what it answers. */
        asks?: OpenQuestion;
        answers?: { question: string; included?: number };
      };
    };
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** Foundry 13 fires it too, though only the types for 14 list it. */
      getChatMessageContextOptions: (log: unknown, entries: object[]) => void;
      "winded.conditionChanged": (actor: Actor, condition: Condition, notices: Notice[]) => void;
    }
  }
}
