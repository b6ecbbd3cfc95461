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

/** Pairs the module with this table's own bridge, unless it names another bridge. @returns {Promise<void>} */
async function pair() {
  const pairing = await (await fetch("/pairing.json")).json();
  const address = JSON.parse(localStorage.getItem(`${MODULE_ID}.address`));
  if ((address ?? pairing.address) !== pairing.address) return;
  for (const name of ["address", "key"]) {
    if (pairing.key) localStorage.setItem(`${MODULE_ID}.${name}`, JSON.stringify(pairing[name]));
    // A table that shows the built-in bridge forgets the pairing of an earlier table at this address.
    else if (address) localStorage.removeItem(`${MODULE_ID}.${name}`);
  }
}

/** Imports are dynamic so that a bad address, which `seat.mjs` refuses, is reported too. @returns {Promise<void>} */
async function main() {
  const { seat } = await import("./foundry/seat.mjs");
  const [{ startGame }, { relay }, { SYSTEMS }, roster, { addCoreTabs }, { drawTable }] = await Promise.all([
    "./foundry/game.mjs", "./foundry/relay.mjs", "./dnd5e/system.mjs", "./roster.mjs", "./page/tabs.mjs",
    "./page/table.mjs",
  ].map((path) => import(path)));
  document.body.classList.replace("theme-dark", `theme-${seat.theme}`);
  // The browser tests serve more systems than the practice table needs.
  const system = SYSTEMS[seat.system] ?? (await import(`/standin/${seat.system}.mjs`)).default;
  if (seat.pair && seat.user.startsWith("gm")) await pair();
  relay.addEventListener("close", () => stop(STOPPED));
  addCoreTabs();
  await startGame(system, roster.SCENES, MODULE_ID);
  if (roster.IN_THE_DESERT && game.user.isGM && !game.settings.get(MODULE_ID, "party").length) {
    await game.settings.set(MODULE_ID, "party", [[game.actors.getName("Camel").uuid, true]]);
  }
  drawTable(system);
  (await import("./foundry/context-menu.mjs")).addChatMenu(document.getElementById("chat-log"));
  globalThis.standin = { system };
}

main().catch((error) => {
  stop(error.message);
  throw error;
});
