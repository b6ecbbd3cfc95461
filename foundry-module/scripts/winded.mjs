/** The entry point. It only wires the parts together. */
import { adapter } from "./adapters/index.mjs";
import { condition, preview, send, tellOtherModules } from "./api.mjs";
import { annotateChange, annotateMessage } from "./capture/annotations.mjs";
import { switchOn } from "./capture/catching-up.mjs";
import { startCapturing } from "./capture/hooks.mjs";
import { annotateMove } from "./capture/moves.mjs";
import { watchOrder } from "./capture/trackers.mjs";
import { loadBuiltIn, usesBuiltIn } from "./link/bridges.mjs";
import { connect, link, tryAgain } from "./link/link.mjs";
import { receive } from "./link/mirror.mjs";
import { loadQueue } from "./link/outbox.mjs";
import { openWorld, startSaving } from "./link/world-save.mjs";
import { migrate } from "./migrations.mjs";
import { table } from "./phrases.mjs";
import { startRequests } from "./players/requests.mjs";
import { servePlayers } from "./players/services.mjs";
import { registerSettings } from "./settings.mjs";
import { linkChanged, resulted, settingChanged, welcomed } from "./signals.mjs";
import { addToMenu } from "./teach/dialog.mjs";
import { hintAtFirstCombat } from "./teach/list.mjs";
import { attempt, onHook, watchForTrouble } from "./trouble.mjs";
import { noteDeleted } from "./ui/deleted-cards.mjs";
import { followHistory } from "./ui/history-pages.mjs";
import { keepFigures, recallFigures } from "./ui/last-figures.mjs";
import { watchPrices } from "./ui/prices.mjs";
import { startPrompting } from "./ui/roll-prompts.mjs";
import { finishImports } from "./ui/rules-file.mjs";
import { registerTab } from "./ui/tab.mjs";
import { addToTokenHud } from "./ui/token-hud.mjs";
import { watchMarks } from "./world/marks.mjs";
import { rememberReaders } from "./write/audience.mjs";
import { reword } from "./write/own-cards.mjs";
import { startTravelCards } from "./write/travel-card.mjs";
import { startWriting } from "./write/writer.mjs";

Hooks.once("init", () => {
  watchForTrouble();
  registerSettings();
  registerTab();
  onHook("renderChatMessageHTML", reword);
  startPrompting();
  startTravelCards();
  attempt("init", () => adapter().init?.());
  table.speedUnit = () => adapter().speedUnit?.() ?? "feet";
  /** @type {any} */ (game.modules.get("winded")).api = { send, condition, preview };
  onHook("updateCombat", (combat, changed, options) => "turn" in changed && watchOrder(combat, options.direction));
  onHook("getChatMessageContextOptions", addToMenu);
  onHook("preCreateChatMessage", (message, _data, options) => annotateMessage(message, { ...options }));
  onHook("preUpdateChatMessage", (message, changes, options) => annotateChange(message, changes, options));
  onHook("preUpdateToken", (token, changes, options) => annotateMove(token, changes, options));
});

Hooks.once("ready", async () => {
  startRequests();
  watchPrices();
  // A player's browser never opens the link.
  if (!game.user.isGM || !(await openWorld())) return;
  await Promise.all([migrate(), loadBuiltIn()]);
  loadQueue();
  recallFigures();
  linkChanged.on(keepFigures);
  addEventListener("pagehide", keepFigures);
  onHook("deleteChatMessage", rememberReaders);
  onHook("deleteChatMessage", noteDeleted);
  onHook("updateCombat", hintAtFirstCombat);
  watchMarks();
  followHistory();
  startSaving();
  startWriting();
  startCapturing();
  servePlayers();
  addToTokenHud();
  welcomed.on(finishImports);
  resulted.on(tellOtherModules);
  const start = () => {
    switchOn();
    connect();
  };
  settingChanged.on((key) => ["address", "key", "prefersBuiltIn", "world"].includes(key) && start());
  // Foundry does not tell this tab when another tab of the browser changes the bridge.
  addEventListener("storage", () => link.isBuiltIn !== usesBuiltIn() && start());
  document.addEventListener("visibilitychange", tryAgain);
  link.receive = receive;
  start();
});
