/** What can be told of any chat card without knowing its system: who acts, with what, and what kind of card it is. */
import { speakerOf } from "../adapters/host.mjs";
import { actorOf, keyOf } from "../world/actors.mjs";

/** @typedef {[name: string, value: string]} Trait A name with a dot is a path in the card's own data. */

// Systems keep a card's kind near the top. Deeper down are copies of whole items, and results.
const DEPTH = 4;
const NAMES_A_KIND = /(\.as|kind|type|class|participant|reroll|\.characteristic)$/i;
const NAMES_WHO_ACTS = /\.(actor|attacker)Uuid$/i;
const MOST_MARKS = 10;
const LONGEST = 80;
const BLOCKS = "h1, h2, h3, h4, h5, h6, header, footer, section, div, p, li, tr, hr, br";
const OWN_TAGS = '[data-slug^="winded-"]';

/**
 * Lessons of 0.2 hold a heading that runs on into whatever followed it on the same line of HTML.
 * @type {WeakMap<Trait, string[]>} It holds the old spellings of each heading.
 */
const runOn = new WeakMap();

/**
 * @param {any} value
 * @param {string[]} path
 * @returns {Trait[]} The plain values in it, by their paths.
 */
function leaves(value, path) {
  if (value == null || value === "" || Array.isArray(value)) return [];
  if (typeof value !== "object") return [[path.join("."), String(value)]];
  return path.length < DEPTH ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key])) : [];
}

/**
 * @param {ChatMessage} message
 * @returns {Trait[]}
 */
function dataOf({ _source: { system, flags } }) {
  return leaves({ system, flags: { ...flags, winded: null } }, []);
}

/**
 * @param {ChatMessage} message
 * @returns {Actor | null} Its speaker or, as some cards have none, the actor that its data names.
 */
export function actorOfCard(message) {
  if (message.speakerActor) return speakerOf(message);
  const named = dataOf(message).find(([path]) => NAMES_WHO_ACTS.test(path));
  return named ? actorOf(named[1]) : null;
}

/**
 * @param {ChatMessage} message
 * @param {Actor | null} actor
 * @returns {Item | undefined} The first of the actor's items that the card names, by id or by UUID.
 */
export function itemOfCard(message, actor) {
  return dataOf(message).map(([, value]) => actor?.items.get(value.slice(value.lastIndexOf(".") + 1))).find(Boolean);
}

/**
 * @param {ChatMessage} message
 * @param {(body: HTMLElement) => void} [prepare] Changes its HTML first.
 * @returns {string} Its first line, without what differs from one roll or one actor to the next.
 */
function firstLine({ flavor, content, alias }, prepare) {
  const { body } = new DOMParser().parseFromString(flavor || content, "text/html");
  prepare?.(body);
  const text = body.textContent ?? "";
  return text.replaceAll(alias, "").replace(/[-+]?\d+/g, "").trim().split("\n")[0].replace(/\s+/g, " ").trim();
}

/**
 * pf2e puts no line break between a check's heading and the tags of its modifiers, which come and go.
 * @param {ChatMessage} message
 * @returns {string} Its first line as chat shows it.
 */
export function headingOf(message) {
  return firstLine(message, (body) => body.querySelectorAll(BLOCKS).forEach((block) => {
    block.before("\n");
    block.after("\n");
  }));
}

/**
 * @param {ChatMessage} message
 * @returns {Trait[]} Everything that another card may have in common with this one.
 */
export function traitsOf(message) {
  const actor = actorOfCard(message);
  /** @type {any} */
  const item = itemOfCard(message, actor);
  const { initiativeRoll, RollTable } = message.flags.core ?? {};
  const traits = [
    ["type", (initiativeRoll && "initiative") || (RollTable && "table") || message.type],
    ...dataOf(message).filter(([path]) => path.length <= LONGEST && NAMES_A_KIND.test(path)).slice(0, MOST_MARKS),
    ["reach", item && "attackType" in item.system ? item.system.attackType : null],
    ["item", item?.name],
    ["heading", headingOf(message)],
    ["layout", message.content.match(/class="([^"]+)"/)?.[1]],
    ["dice", message.rolls[0]?.formula.match(/d\d+/)?.[0] ?? ""],
    ["ownTurn", actor && message.flags.winded?.at?.actor === keyOf(actor) ? "true" : null],
  ];
  return traits.flatMap(([name, value]) => {
    if (typeof value !== "string") return [];
    /** @type {Trait} */
    const trait = [name, value.slice(0, LONGEST)];
    if (name === "heading") {
      const untagged = firstLine(message, (body) => body.querySelectorAll(OWN_TAGS).forEach((tag) => tag.remove()));
      runOn.set(trait, [firstLine(message), untagged].map((line) => line.slice(0, LONGEST)));
    }
    return [trait];
  });
}

/**
 * @param {Trait[]} traits One card's traits.
 * @returns {Trait[]} Those that make its kind: enough to leave other rolls out, and to let other actors' in.
 */
export function tellingTraits(traits) {
  const marks = traits.filter(([name]) => name.includes(".") || name === "type" || name === "reach");
  // A card that says what kind of attack it is stands for every weapon. Any other may be one skill among many.
  if (marks.some(([, value]) => /melee|ranged/i.test(value))) return marks;
  const named = traits.some(([name]) => name === "item") ? "item" : "heading";
  const looks = marks.length > 1 ? [named] : [named, "layout", "dice"];
  return traits.filter((trait) => marks.includes(trait) || looks.includes(trait[0]));
}

/**
 * @param {Trait[]} traits
 * @param {Trait[]} wanted
 * @returns {boolean}
 */
export function hasAll(traits, wanted) {
  /** @type {(a: Trait, b: Trait) => boolean} */
  const reads = (a, b) => a[0] === b[0] && (a[1] === b[1] || !!runOn.get(a)?.includes(b[1]));
  return wanted.every((want) => traits.some((trait) => reads(trait, want) || reads(want, trait)));
}
