/** The price before the deed: in the tab, and in the game system's casting dialog. */
import { adapter } from "../adapters/index.mjs";
import { outage, request } from "../players/requests.mjs";
import { setting } from "../settings.mjs";
import { linkChanged, outdated, resulted, settingChanged } from "../signals.mjs";
import { t } from "../words.mjs";
import { keyOf } from "../world/actors.mjs";
import { latestAnswers } from "./answers.mjs";
import { h, redraw } from "./dom.mjs";
import { isTabInSight, SIDEBAR_HOOKS } from "./sight.mjs";

/** @import { Menu, Price } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */

const PRICED_BY = ["closed", "marks", "mode", "linked", "party"];
const ITEM_HOOKS = /** @type {const} */ (["createItem", "updateItem", "deleteItem"]);

const menus = latestAnswers((key) => request("prices", key));
/** The line in each casting dialog, with what brings it up to date. @type {Map<Element, () => Promise<void>>} */
const dialogLines = new Map();

export const menuFailure = menus.failure;

/**
 * Only a tab that is in sight asks.
 * @param {string} key
 * @returns {Menu | undefined} As last heard.
 */
export function menuOf(key) {
  return menus.of(key, isTabInSight());
}

/**
 * @param {Pick<Price, "text" | "warning">} price
 * @returns {Child}
 */
export function priceLine({ text, warning }) {
  return [text, warning && h("strong.harm", {}, warning)];
}

/**
 * @param {Price[]} prices
 * @returns {HTMLElement}
 */
export function priceList(prices) {
  return h("ul.prices", {}, prices.map((price) => h(price.upcast ? "li.upcast" : "li", {}, priceLine(price))));
}

/**
 * @param {Item} item
 * @param {number | undefined} level
 * @returns {Promise<Node[]>} What a casting dialog should say now.
 */
async function quote(item, level) {
  if (!item.actor || outage() || setting("mode") === "paused") return [];
  try {
    /** @type {Menu} */
    const { prices } = await request("prices", keyOf(item.actor), { item: item.id });
    const price = prices.find((each) => each.level === level) ?? (prices.length === 1 && prices[0]);
    return price ? [h("span", {}, priceLine(price))] : [];
  } catch (error) {
    return [h("em", {}, t("Prices.Unknown", { reason: /** @type {Error} */ (error).message }))];
  }
}

/** @type {import("../adapters/adapter.d.ts").ShowPrice} */
async function showInDialog(item, level, before) {
  const line = h("p.price", { role: "status" });
  before.parentElement?.querySelector(".winded-price")?.remove();
  before.before(line);
  let [isAsking, isOutdated] = [false, false];
  // One request at a time, so that a burst of changes does not use up a player's allowance.
  const update = async () => {
    isOutdated = true;
    if (isAsking) return;
    isAsking = true;
    do {
      isOutdated = false;
      redraw(line, await quote(item, level));
    } while (isOutdated && line.isConnected);
    isAsking = false;
  };
  dialogLines.set(line, update);
  await update();
}

/** Asks again for each dialog that is still open. */
function updateDialogs() {
  for (const [line, update] of dialogLines) {
    if (line.isConnected) update();
    else dialogLines.delete(line);
  }
}

/** In every browser, once the game is ready. */
export function watchPrices() {
  const outdate = () => {
    menus.outdate();
    updateDialogs();
  };
  outdated.on(outdate);
  for (const signal of [resulted, linkChanged]) signal.on(updateDialogs);
  settingChanged.on((key) => PRICED_BY.includes(key) && outdate());
  for (const hook of ITEM_HOOKS) Hooks.on(hook, outdate);
  for (const hook of SIDEBAR_HOOKS) Hooks.on(hook, menus.outdate);
  adapter().watchCasting?.(showInDialog);
}
