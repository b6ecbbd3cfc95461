/** Starts the stand-in with the real module on it, then draws the table. */

const MODULE_ID = "winded";
const STOPPED = "The practice table has stopped, and this game is over. Run “winded demo” and reload for a fresh one.";

/** @param {string} reason @returns {void} */
function stop(reason) {
  Object.assign(document.getElementById("practice-stopped"), { textContent: reason, hidden: false });
  // The module would go on as if its bridge had only stepped out.
  for (const id of ["sidebar", "notifications"]) document.getElementById(id).style.visibility = "hidden";
  document.getElementById("practice").inert = true;
}

/** Fills in the module's two client settings, unless they name another bridge. @returns {Promise<void>} */
async function pair() {
  const pairing = await (await fetch("/pairing.json")).json();
  if ((JSON.parse(localStorage.getItem(`${MODULE_ID}.address`)) ?? pairing.address) !== pairing.address) return;
  for (const key of ["address", "key"]) localStorage.setItem(`${MODULE_ID}.${key}`, JSON.stringify(pairing[key]));
}

/** Imports are dynamic so that a bad address, which `seat.mjs` refuses, is reported too. @returns {Promise<void>} */
async function main() {
  const { seat } = await import("./foundry/seat.mjs");
  const [{ startGame }, { relay }, { SYSTEMS }, { SCENES }, { addCoreTabs }, { drawTable }] = await Promise.all([
    "./foundry/game.mjs", "./foundry/relay.mjs", "./dnd5e/system.mjs", "./roster.mjs", "./page/tabs.mjs",
    "./page/table.mjs",
  ].map((path) => import(path)));
  document.body.classList.replace("theme-dark", `theme-${seat.theme}`);
  // The browser tests serve more systems than the practice table needs.
  const system = SYSTEMS[seat.system] ?? (await import(`/standin/${seat.system}.mjs`)).default;
  if (seat.pair && seat.user.startsWith("gm")) await pair();
  relay.addEventListener("close", () => stop(STOPPED));
  addCoreTabs();
  await startGame(system, SCENES, MODULE_ID);
  drawTable(system);
  (await import("./foundry/context-menu.mjs")).addChatMenu(document.getElementById("chat-log"));
  globalThis.standin = { system };
}

main().catch((error) => {
  stop(error.message);
  throw error;
});
