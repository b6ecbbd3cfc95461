/** What travels between the module and the bridge. See `docs/reference/protocol.md`. A test holds it to the bridge. */

/** Any event. The module passes on the rule sets' own without knowing their fields. */
export interface WindedEvent {
  type: string;
  id?: string;
  [field: string]: any;
}

export interface Stage {
  value: number;
  name: string;
}

export interface Membership {
  control: string;
  field: string;
  values: string[][];
}

export interface Track {
  rule: string;
  label: string;
  value: number;
  max: number;
  marks: Stage[];
  name: string;
  next: string;
  notes: string[];
  penalizes?: boolean;
  memberships?: Membership[];
  /** What a track that counts down shows in place of `value`. */
  left?: number;
}

export interface Modifiers {
  attack: number;
  defense: number;
  rolls: number;
  speed: number;
  speed_factor: number;
}

export interface Written {
  total: number;
  /** How much of the total goes when Winded's effects are hidden or removed. */
  temporary?: number;
}

export interface Condition {
  /** The game system's own, by house rule: once for each level. */
  conditions?: string[];
  /** Winded's changes to numbers on the sheet, by name. */
  numbers?: Record<string, Written>;
  damage: number;
  statuses: string[];
  modifiers: Modifiers;
  tracks: Track[];
  exempt?: boolean;
}

export interface Notice {
  actor: string;
  key: string;
  values: Record<string, any>;
  text: string;
  kind: "change" | "roll" | "warning" | "detail" | "note";
  fix?: WindedEvent;
  overruled?: boolean;
}

export interface Position {
  round: number;
  actor: string | null;
  combatants: string[];
  ended?: number;
}

/** The part of JSON Schema that the bridge uses. */
export interface Field {
  /** What to call each of `enum`. */
  labels?: string[];
  /** Which of the world's names to offer. */
  names?: string;
  /** Which of the form's widgets draws and reads it. Absent for a number. */
  widget?: string;
  type?: string;
  title?: string;
  description?: string;
  default?: any;
  enum?: any[];
  minimum?: number;
  maximum?: number;
  /** For the widget `rows`, this is the `Schema` of one row. */
  items?: Field;
  columns?: string[];
  /** The heading under which the field is folded away. */
  fold?: string;
  /** Whether a list of actors starts with those who are ticked, or with the one whose panel is open. */
  filled_by?: string;
}

export interface Schema {
  /** Words with a `{blank}` for each field. */
  sentence?: string;
  properties: Record<string, Field>;
  required: string[];
}

export interface Control {
  key: string;
  label: string;
  subject: "actor" | "actors" | null;
  event: WindedEvent;
  schema: Schema;
}

export interface Preset {
  summary: string;
  options: Record<string, any>;
}

export interface RuleSet {
  name: string;
  label: string;
  /** What it is for, in a few words. */
  purpose: string;
  /** The wish on the first-run card that it answers, in these game systems or, with none, in all. */
  wish: string | null;
  systems: string[];
  /** For a GM's own track, which of the house rules in force are about it. */
  own_rows: number[] | null;
  /** It is negative on a track that counts down. */
  nudge: number;
  presets: Record<string, Preset>;
  options: Schema;
  set: Control;
}

export interface StartingPoint {
  label: string;
  about: string;
  options: Record<string, any>;
  /** Further options, by the game system's id. */
  by_system: Record<string, Record<string, any>>;
  is_on_sheet: boolean;
  /** Its house rules, which lack their `rule`, and each as a sentence. */
  rows: Record<string, any>[];
  texts: string[];
}

/** A kind of track that a GM can make. Each is a rule set whose name begins with `prefix`. */
export interface Family {
  prefix: string;
  most: number;
  options: Schema;
  starts: StartingPoint[];
}

export interface Schemas {
  rules: RuleSet[];
  families: Family[];
  presets: PresetName[];
  controls: Control[];
  time: TimeSchemas;
  travel: Schema;
  /** The labels of the controls that are open to players, by key. */
  players: Record<string, string>;
  profile: Schema;
  marks: Schema;
  weapon_marks: Schema;
  /** The numbers that the rules in force need from each sheet. */
  numbers: string[];
  /** The keys of the notices that History shows as one line of recovery. */
  routine: string[];
  rows: HouseRuleSchemas;
}

export interface PresetName {
  name: string;
  label: string;
  about: string;
  /** The game systems for which the first-run card suggests it. */
  systems: string[];
}

export interface TimeSchemas {
  /** Those with no `subject` name their actors in their fields. */
  controls: Control[];
  /** The kinds of exertion that the rule sets in force tell apart. */
  exertions: string[];
  /** What the party may be set to do as the clock moves. */
  activities: string[];
  labels: Record<string, string>;
}

export interface HouseRuleSchemas {
  forms: RuleForm[];
  /** Each house rule in force, as a sentence. */
  texts: string[];
  /** Whether each is switched on. */
  circumstances: Record<string, boolean>;
  /** What to show for each circumstance. */
  labels: Record<string, string>;
}

/** An optional part of a house rule's sentence. It fills the blank `{if_FIELD}`. */
export interface Clause {
  field: string;
  /** Words with a `{blank}` for each field. */
  text: string;
  /** The label of its tick. Without one, it is shown whenever the clause that it `needs` is. */
  offer?: string;
  needs?: string;
  for_relief?: string;
}

export interface RuleForm {
  key: string;
  label: string;
  fixed: Record<string, string>;
  sentence: string;
  clauses: Clause[];
  fields: Record<string, Field>;
}

export interface WorldNames {
  items: string[];
  equipment: string[];
  statuses: string[];
  conditions: string[];
  /** For each of those lists, the game system's identifiers by name. */
  identifiers: Record<string, Record<string, string>>;
  /** Names by key. */
  actors: Record<string, string>;
}

export interface House {
  rules: string[];
  options: Record<string, Record<string, any>>;
  preset: string;
  rows: Record<string, any>[];
  circumstances: string[];
  chosen: boolean;
  schemas: Schemas;
}

export interface Hello {
  type: "hello";
  protocol: number;
  token: string;
  world: string;
  client: string;
  title?: string | null;
  save?: string | null;
  restored?: boolean;
  /** Sentences then come as keys and values, which `phrases.mjs` turns into strings. */
  keyed?: boolean;
  read?: number;
}

/** Where the combat stood when a chat card was written. */
export interface Whereabouts {
  combat?: string;
  round?: number;
  actor?: string | null;
  turn?: number | null;
  /** The last round in which the author saw a turn come out of order. */
  free?: number;
}

export interface ShownDeed {
  events: WindedEvent[];
  time: number;
  at?: Whereabouts;
  origin?: string;
  unwatched?: boolean;
  live?: boolean;
}

export interface Card {
  id: string;
  time?: number;
  refunded?: boolean;
  actor?: string | null;
  deeds?: ShownDeed[];
  origins?: string[];
  changed?: number;
  by_gm?: boolean;
  taught?: boolean;
}

export interface Tracker extends Whereabouts {
  combat: string;
  order?: (string | null)[];
  combatants?: string[];
  joined?: Record<string, number>;
  direction?: number;
  deleted?: boolean;
}

export interface Movement {
  combat: string;
  round: number;
  actor: string;
  moved: boolean;
}

export interface Gap {
  trackers: Tracker[];
  cards?: Card[];
  moves?: Movement[];
  more?: string[];
  unwatched?: boolean;
}

export interface Observe {
  type: "observe";
  id: string;
  seen?: number;
  harmless?: boolean;
  card?: Card;
  tracker?: Tracker;
  move?: Movement;
  gap?: Gap;
  event?: WindedEvent;
  was?: Record<string, any>;
}

/** A part of an observation that the bridge has refused. */
export interface Unheeded {
  text: string;
  /** The card, if that part is a player's roll. */
  roll?: string;
}

export interface Missed {
  id: string;
  seq: number;
  stamp: string;
  outcome: any;
}

export interface Adoption {
  cause: "elsewhere" | "restored" | "copied" | "chosen";
  offer: boolean;
}

export interface Choice {
  label: string;
  hint: string;
  event: WindedEvent;
}

export interface Prompt {
  formula: string;
  /** Whether the system's own roll must be given a disadvantage that the sheet does not show. */
  disadvantage?: boolean;
  host?: string | null;
}

export interface OpenQuestion {
  id: string;
  text: string;
  choices: Choice[];
  kind?: "clock" | "roll" | "death" | "call" | "travel";
  actor?: string | null;
  roll?: Prompt | null;
}

export interface Welcome extends House {
  questions?: OpenQuestion[];
  missed?: Missed[];
  observes: boolean;
  type: "welcome";
  protocol: number;
  seq: number;
  driver: boolean;
  others_drove_until: number;
  max_frame: number;
  stamp: string | null;
  line: string;
  adoption: Adoption | null;
  actors: Record<string, Condition>;
  combats: Record<string, Position>;
  undone_faints?: Faint[];
}

/** The documents that were ended because the actor with this key was helpless after the event `seq`. */
export interface Faint {
  key: string;
  line: string;
  seq: number;
  ended: Record<string, any>[];
}

/** What a result and its entry in History share. */
export interface Told {
  id: string;
  seq: number;
  text: string;
  notices: Notice[];
  undoable: boolean;
  names?: Record<string, string>;
}

export interface Entry extends Told {
  /** The day of travel that it is a part of. */
  travel?: string;
  void?: boolean;
}

export interface HistoryPage {
  entries: Entry[];
  more: boolean;
}

export interface Result extends Told, Partial<House> {
  type: "result";
  stamp: string;
  repeat?: boolean;
  actors: Record<string, Condition>;
  gone?: string[];
  voided?: Record<string, boolean>;
  reran?: number;
  undone_faints?: Faint[];
  questions?: OpenQuestion[];
  set_clock?: number[];
  /** The day of travel that it began, took further or changed. */
  travel?: string;
}

/** The result of an event that had been recorded before. */
export interface Repeat {
  type: "result";
  id: string;
  seq: number;
  repeat: true;
  actors: Record<string, Condition>;
  notices: Notice[];
}

type SaveQuestion = "save" | "saved" | "keep_side" | "other_side";

type DryRun = "preview" | "prices" | "control";

type RulesQuestion = "check_rules" | "read_rules";

type PastQuestion = "history" | "stamp" | "counting" | "describe" | "faint" | "day";

type TravelQuestion = "travel" | "travel_odds" | "journey";

export interface Ask {
  type: "ask";
  id: string;
  what: "profile" | "new_session" | PastQuestion | RulesQuestion | Evening | SaveQuestion | DryRun | TravelQuestion;
  about?: string;
  before?: number;
  data?: Record<string, any>;
  event?: Record<string, any>;
  control?: string;
  uses?: Record<string, any>[];
  known?: string[];
  session?: number;
  pages?: number;
  days?: number;
  rules?: Record<string, any>;
  party?: Record<string, any>[];
}

export type Evening = "sessions" | "session_file" | "report" | "what_if" | "party_report" | "forecast";

export interface SessionPage {
  sessions: { number: number; started: number; combats: number }[];
  older: boolean;
}

export interface Forecast {
  page: string;
  heroes: { actor: string; name: string; habit: string; offered: string[]; labels: string[] }[];
}

export interface TravelLine {
  actor: string;
  stages: string[];
  notes: string[];
}

export interface TravelDay {
  seq: number;
  /** Null if the day has been taken back. */
  summary: { title: string; facts: string[]; lines: TravelLine[] } | null;
  /** Its events. A player's roll names its actor. */
  legs: { id: string; actor: string | null; notices: Notice[] }[];
}

export interface Preview {
  actors: Record<string, Condition>;
  notices: Notice[];
  may?: Record<string, Condition>;
}

export interface Price {
  text: string;
  warning?: string;
  item?: string;
  level?: number;
  upcast?: boolean;
}

export interface Offer {
  control: Control;
  text: string;
  warning: string;
}

/** The answer to `prices`. */
export interface Menu {
  prices: Price[];
  offers: Offer[];
}

export interface Answer {
  type: "answer";
  id: string;
  value: any;
}

export interface Refusal {
  type: "error";
  id: string | null;
  message: string;
  text: string;
}
