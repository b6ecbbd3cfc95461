/** The Setup view: the link, how much Winded does by itself, recordings, and taking it all away again. */
import { setMode } from "../api.mjs";
import { ask, isConnected } from "../link/link.mjs";
import { setSetting, setting } from "../settings.mjs";
import { lessonList } from "../teach/list.mjs";
import { t } from "../words.mjs";
import { removeTraces } from "../write/writer.mjs";
import { bridgeSection } from "./bridge.mjs";
import { checkSection } from "./check.mjs";
import { openControls } from "./controls.mjs";
import { confirmed } from "./dialog.mjs";
import { button, chooser, h } from "./dom.mjs";
import { loadHistory } from "./history-pages.mjs";
import { editedRules } from "./rules.mjs";
import { sessionsSection } from "./sessions.mjs";
import { runTask } from "./tasks.mjs";

/** @import { Child } from "./dom.mjs" */

/** @returns {Promise<void>} */
async function beginSession() {
  if (!(await confirmed("Setup.NewSession"))) return;
  await ask("new_session");
  ui.notifications?.info(t("Setup.SessionEnded"));
  loadHistory();
}

/** @returns {Promise<void>} */
async function removeEverything() {
  if (!(await confirmed("Setup.Remove"))) return;
  await setMode("paused");
  await removeTraces();
  ui.notifications?.info(t("Setup.Removed"));
}

/**
 * @param {string} group
 * @param {string[]} names
 * @returns {[string, string][]}
 */
const named = (group, names) => names.map((name) => [name, t(`${group}.${name}`)]);

/**
 * @param {import("./tab.mjs").View} [view]
 * @param {import("../wire.d.ts").House} [house]
 * @returns {Child}
 */
export function setupView(view, house) {
  return [
    chooser(t("Mode.Title"), named("Mode", ["on", "score", "paused"]), setting("mode"), setMode),
    h("p.hint", {}, t(`Mode.About.${setting("mode")}`)),
    chooser(t("Chat.Title"), named("Chat", ["changes", "all", "off"]), setting("chat"), (chat) =>
      setSetting("chat", chat)),
    h("p.hint", {}, t("Chat.Hint")),
    chooser(t("Dice.Title"), named("Dice", ["automatic", "own"]), setting("dice"), (dice) => setSetting("dice", dice)),
    h("p.hint", {}, t(`Dice.About.${setting("dice")}`)),
    openControls(),
    lessonList(),
    checkSection(),
    sessionsSection(() => view && house && editedRules(view, house)),
    button(t("Setup.NewSession"), () => runTask("session", beginSession), { disabled: !isConnected() }),
    bridgeSection(),
    h("h4", {}, t("Setup.Leaving")),
    button(t("Setup.Remove"), removeEverything),
  ];
}
