/** What a check found, as text that is safe to paste into a public bug report. */
import { setting } from "../settings.mjs";
import { troubles } from "../trouble.mjs";
import { t } from "../words.mjs";

/** @import { Place } from "../trouble.mjs" */
/** @import { Checked, Line } from "./world.mjs" */

/**
 * An error's message may quote anything.
 * @returns {(text: string) => string} Blanks the key, addresses, and the names of this world's documents.
 */
function censor() {
  const actors = game.actors.contents;
  const documents = [
    ...game.users, ...game.scenes, ...actors,
    ...game.scenes.contents.flatMap(({ tokens }) => tokens.contents),
    ...actors.flatMap(({ items }) => items.contents),
  ];
  const names = [...new Set([setting("key"), game.world.title, ...documents.map(({ name }) => name)])];
  const longestFirst = names.flatMap((name) => name || []).sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((rest, name) => rest.replaceAll(name, "…"), text.replace(/\w+:\/\/\S+/g, "…"));
}

/**
 * @param {Checked} checked
 * @returns {string}
 */
export function reportText({ actors, cards, failures }) {
  const blank = censor();
  /** @type {(line: Line, indent?: string) => string[]} */
  const written = ({ verdict, label, detail, error, parts = [] }, indent = "") => [
    `${indent}${t(`Check.Verdict.${verdict}`)} ${label}: ${error ? blank(detail) : detail}`,
    ...parts.flatMap((part) => written(part, "    ")),
  ];
  const kindOf = (/** @type {Place} */ place) => (typeof place === "string" ? place : place.documentName);
  const packages = [game.system, ...game.modules.filter(({ active }) => active)];
  const sections = {
    Versions: [`Foundry ${game.version}`, ...packages.map(({ id, version }) => `${id} ${version}`)],
    Actors: actors.flatMap((line) => written(line)),
    Cards: cards.flatMap((line) => written(line)),
    Errors: [...troubles].map(([place, text]) => blank(`${kindOf(place)}: ${text}`)),
  };
  const filled = Object.entries(sections).filter(([, lines]) => lines.length);
  return [summary(failures), ...filled.map(([name, lines]) => [t(`Check.${name}`), ...lines].join("\n"))].join("\n\n");
}

/**
 * @param {number} failures
 * @returns {string}
 */
export function summary(failures) {
  return failures ? t("Check.Failed", { count: failures }) : t("Check.Passed");
}
