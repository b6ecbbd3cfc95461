/** The price before the deed: in the tab, and in the game system's casting dialog. */
import { adapter } from "../adapters/index.mjs";
import { outage, request } from "../players/requests.mjs";
import { setting } from "../settings.mjs";
import { outdated, settingChanged } from "../signals.mjs";
import { keyOf } from "../world/actors.mjs";
import { latestAnswers } from "./answers.mjs";
import { h } from "./dom.mjs";

/** @import { Menu, Price } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */

const PRICED_BY = ["closed", "marks", "mode", "linked", "party"];
const HOOKS = /** @type {const} */ (["createItem", "updateItem", "deleteItem", "changeSidebarTab", "collapseSidebar"]);

const menus = latestAnswers((key) => request("prices", key));

/**
 * Only a tab that is in sight asks.
 * @param {string} key
 * @returns {Menu | undefined} As last heard.
 */
export function menuOf(key) {
  const { winded: tab, sidebar } = /** @type {any} */ (ui);
  return menus.of(key, (tab.active && sidebar.expanded) || !!tab.popout);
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

/** @type {import("../adapters/adapter.d.ts").ShowPrice} */
async function showInDialog(item, level, before) {
  const line = h("p.price", { role: "status" });
  before.parentElement?.querySelector(".winded-price")?.remove();
  before.before(line);
  if (!item.actor || outage() || setting("mode") === "paused") return;
  /** @type {Menu | undefined} */
  const menu = await request("prices", keyOf(item.actor), { item: item.id }).catch(() => undefined);
  const price = menu?.prices.find((each) => each.level === level) ?? (menu?.prices.length === 1 && menu.prices[0]);
  if (price) line.append(h("span", {}, priceLine(price)));
}

/** In every browser, once the game is ready. */
export function watchPrices() {
  outdated.on(menus.outdate);
  settingChanged.on((key) => PRICED_BY.includes(key) && menus.outdate());
  for (const hook of HOOKS) Hooks.on(hook, menus.outdate);
  adapter().watchCasting?.(showInDialog);
}
