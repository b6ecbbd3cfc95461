/** The Fatigue tab in Foundry's sidebar, and its popped-out twin. */
import { mirror } from "../link/mirror.mjs";
import { drained, linkChanged, resulted, settingChanged, viewChanged } from "../signals.mjs";
import { t } from "../words.mjs";
import { button, h, redraw } from "./dom.mjs";
import { firstRunCard } from "./first-run.mjs";
import { historyView } from "./history.mjs";
import { playerView } from "./player.mjs";
import { rosterView } from "./roster.mjs";
import { rulesView, unsavedCard } from "./rules.mjs";
import { setupView } from "./setup.mjs";
import { isTabInSight, SIDEBAR_HOOKS } from "./sight.mjs";
import { questions, statusLine } from "./status.mjs";
import { timeView } from "./time.mjs";

/** @import { House } from "../wire.d.ts" */
/** @import { Child } from "./dom.mjs" */

// A reply, and the hooks around it, come to one redraw.
const REDRAW_MS = 50;
const UNSEEN_SETTINGS = ["worldSave", "captor", "untouched", "records"];

/** @type {Record<string, (view: View, house: House) => Child>} */
const PAGES = { Roster: rosterView, Time: timeView, History: historyView, Rules: rulesView, Setup: setupView };

/** Where the user is in the tab. The sidebar and the pop-out each have their own. */
export class View {
  page = "Roster";
  /** The actor whose panel is open, and the control and item chosen there. */
  open = "";
  control = "";
  item = "";
  /** The control chosen under Time. */
  spend = "";
  movesClock = true;
  /** Whose day is shown under Time. Empty for the party's. */
  dayOf = "";
  /** @type {string[]} */
  ticked = [];
  search = "";
  /** Each actor's state when the GM last clicked in the Roster. @type {{turn: string, states: Map<string, string>}=} */
  heldOrder;
  /** The groups of the Roster and the parts of History that are open. @type {Set<string>} */
  unfolded = new Set();
  /** The key of the one actor whose History is shown. Empty for everyone's. */
  historyOf = "";
  historyPages = 1;
  /** What is only ticked on the first-run card. @type {{wishes?: string[], preset?: string}} */
  firstChoice = {};
  /** The preset and ticks under Rules that are not saved. @type {{preset?: string, ticks?: Record<string, boolean>}} */
  unsavedChoice = {};
  /** What is filled in under Rules but not saved, by form. @type {Record<string, any>} */
  unsaved = {};
  /** The kind of rule that is being filled in, and what the bridge made of the file that is being imported. */
  newRow = "";
  /** The clauses that the GM has added to each form of a house rule. @type {Record<string, string[]>} */
  addedClauses = {};
  /** @type {any} */
  importing = null;

  /** @param {() => void} render */
  constructor(render) {
    this.render = render;
  }

  /** @param {Partial<View>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.render();
  }

  /**
   * @param {string} key
   * @param {boolean} isOpen
   */
  unfold(key, isOpen) {
    this.unfolded[isOpen ? "add" : "delete"](key);
    this.render();
  }
}

/**
 * @param {View} view
 * @returns {HTMLElement}
 */
function draw(view) {
  if (!game.ready) return h("div.tab", {});
  if (!game.user.isGM) return h("div.tab", {}, h("div.body", {}, playerView()));
  const { house } = mirror;
  const nav = Object.keys(PAGES).map((page) =>
    button(t(`Page.${page}`), () => view.set({ page }), { "aria-pressed": String(page === view.page) }),
  );
  const page = house ? PAGES[view.page](view, house) : view.page === "Setup" && setupView();
  const firstRun = house && !house.chosen && view.page === "Roster" && firstRunCard(view, house);
  return h(
    "div.tab",
    {},
    statusLine(),
    h("nav.nav", { "aria-label": t("Title") }, nav),
    h("div.body", { "data-key": view.page }, questions(), h("div.page", {}, page), firstRun, unsavedCard(view)),
  );
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @returns {void} */
function refresh() {
  timer ??= setTimeout(() => {
    timer = undefined;
    // Foundry draws the pop-out along with the tab.
    if (isTabInSight()) /** @type {any} */ (ui).winded.render();
  }, REDRAW_MS);
}

/** During `init`. */
export function registerTab() {
  // The published types cannot check a subclass of this within their depth limit.
  const SidebarTab = /** @type {any} */ (foundry.applications.sidebar.AbstractSidebarTab);

  class FatigueTab extends SidebarTab {
    static tabName = "winded";
    static DEFAULT_OPTIONS = { classes: ["winded"], window: { title: "WINDED.Title" } };

    view = new View(() => this.render());

    /** @returns {Promise<HTMLElement>} */
    async _renderHTML() {
      return draw(this.view);
    }

    /**
     * @param {HTMLElement} result
     * @param {HTMLElement} content
     */
    _replaceHTML(result, content) {
      redraw(content, [result]);
    }
  }

  const config = /** @type {any} */ (CONFIG.ui);
  const { settings, ...others } = config.sidebar.TABS;
  config.sidebar.TABS = { ...others, winded: { tooltip: "WINDED.Title", icon: "fa-solid fa-lungs" }, settings };
  config.winded = FatigueTab;

  for (const signal of [drained, linkChanged, resulted, viewChanged]) signal.on(refresh);
  // Another tab may have answered an offer that this browser keeps.
  addEventListener("storage", refresh);
  settingChanged.on((key) => UNSEEN_SETTINGS.includes(key) || refresh());
  const hooks = /** @type {const} */ ([
    "ready", "canvasReady", "controlToken", "createCombatant", "updateCombatant", "deleteCombatant",
    "updateCombat", "deleteCombat", "createActor", "deleteActor",
  ]);
  for (const hook of [...hooks, ...SIDEBAR_HOOKS]) Hooks.on(hook, refresh);
  Hooks.on("updateActor", (_actor, changed) => {
    const seen = game.user.isGM ? ["name", "img", "ownership"] : ["name", "img", "ownership", "flags"];
    if (seen.some((field) => field in changed)) refresh();
  });
}
