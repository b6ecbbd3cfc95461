/** Tries each penalty and status on in-memory copies of an actor, and reads back whether its sheet moved. */
import { copyOf } from "../adapters/copies.mjs";
import { adapter } from "../adapters/index.mjs";
import { t } from "../words.mjs";
import { ICON } from "../write/effects.mjs";

/** @import { Gauges, Look } from "../adapters/adapter.d.ts" */
/** @typedef {{verdict: "passed" | "failed" | "untried", detail: string, error?: boolean}} Finding */
/** @typedef {"attack" | "defense" | "rolls" | "speed"} Gauge */

const RESTED = { attack: 0, defense: 0, rolls: 0, speed: 0, speed_factor: 1 };

/** @type {[modifier: keyof Look["modifiers"], amount: number, gauge: Gauge][]} */
const PENALTIES = [
  ["attack", -2, "attack"],
  ["defense", -2, "defense"],
  ["rolls", -2, "rolls"],
  ["speed", -5, "speed"],
  ["speed_factor", 0.5, "speed"],
];
const STATUSES = ["incapacitated", "unconscious", "dead"];

/**
 * @param {Actor} rested
 * @param {Partial<Look["modifiers"]>} modifiers
 * @param {string[]} [statuses]
 * @returns {Promise<Actor>} A copy with the effects that Winded would write.
 */
async function tire(rested, modifiers, statuses = []) {
  const host = adapter();
  const look = { name: t("Title"), img: ICON, description: "", modifiers: { ...RESTED, ...modifiers }, statuses };
  const ActiveEffect = Object.values(host.extraActiveEffects?.(rested, look) ?? {});
  return copyOf(rested, { ActiveEffect, [host.effectType]: Object.values(await host.effects(rested, look)) });
}

/**
 * @param {string} code
 * @returns {string} A data path that the GM has typed stays as it is.
 */
const gaugeName = (code) => (game.i18n.has(`WINDED.Check.Gauge.${code}`) ? t(`Check.Gauge.${code}`) : code);

/**
 * @param {Gauges[Gauge]} rested
 * @param {Gauges[Gauge]} tired
 * @param {Gauge} gauge
 * @returns {Finding} A pass if every number fell.
 */
function compare(rested, tired, gauge) {
  const pairs = Object.entries(rested)
    .map(([code, before]) => ({ name: gaugeName(code), before, after: tired[code] }))
    .filter(({ before }) => gauge !== "speed" || before !== 0);
  if (!pairs.length) return { verdict: "untried", detail: t("Check.Untried") };
  const stuck = pairs.filter(({ before, after }) => !(after < before));
  const details = (stuck.length ? stuck : pairs).map((pair) => {
    if (!Number.isFinite(pair.before)) return t("Check.NoNumber", pair);
    return t(pair.after === pair.before ? "Check.Stuck" : "Check.Moved", pair);
  });
  return { verdict: stuck.length ? "failed" : "passed", detail: details.join(", ") };
}

/**
 * @param {Actor} rested
 * @param {string} status
 * @returns {Promise<Finding>}
 */
async function tryStatus(rested, status) {
  if (adapter().gauges(rested).shows(status) !== false) return { verdict: "untried", detail: t("Check.NoStatus") };
  const arrived = adapter().gauges(await tire(rested, {}, [status])).shows(status);
  return { verdict: arrived ? "passed" : "failed", detail: t(arrived ? "Check.Arrived" : "Check.Missing") };
}

/**
 * @param {Actor} actor
 * @returns {[name: string, trial: () => Finding | Promise<Finding>][]} The trials, any of which may throw.
 */
export function trialsOf(actor) {
  const host = adapter();
  const rested = copyOf(actor);
  /** @type {Finding} */
  const read = { verdict: "passed", detail: t("Check.Read") };
  /** @type {ReturnType<typeof trialsOf>} */
  const trials = [
    ["sheet", () => host.sheet(rested) && read],
    ["hp", () => {
      if (host.hitPoints(rested)) return read;
      return { verdict: host.gauges(rested).hasHitPoints ? "failed" : "untried", detail: t("Check.NoHitPoints") };
    }],
  ];
  for (const [modifier, amount, gauge] of PENALTIES) {
    trials.push([modifier, async () => {
      const tired = await tire(rested, { [modifier]: amount });
      return compare(host.gauges(rested)[gauge], host.gauges(tired)[gauge], gauge);
    }]);
  }
  for (const status of STATUSES) trials.push([status, () => tryStatus(rested, status)]);
  return trials;
}
