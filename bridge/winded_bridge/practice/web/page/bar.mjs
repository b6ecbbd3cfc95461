/** The top bar: what this page is, the clock, rests, and other views. */

import { addressWith, seat } from "../foundry/seat.mjs";
import { IN_THE_DESERT } from "../roster.mjs";
import { button, html } from "./html.mjs";

const HOUR = 3600;
const DAY = 24 * HOUR;
const DAWN = 8 * HOUR;
const STEPS = { "−1 hour": -1, "+1 hour": 1, "+8 hours": 8 };

/** @returns {string} */
function clock() {
  const seconds = game.time.worldTime + DAWN;
  return `Day ${Math.floor(seconds / DAY) + 1}, ${new Date(1000 * seconds).toISOString().slice(11, 19)}`;
}

/** @returns {ReturnType<typeof html>} */
export function bar() {
  const { isGM, name } = game.user;
  return html`
    <div class="about">
      <h1>Winded <span>practice table</span></h1>
      <p>A stand-in for Foundry v${game.release.generation} with ${game.system.title} ${game.system.version}.
        The module and the bridge are the real ones.</p>
    </div>
    <div class="controls">
      <time>${clock()}</time>
      ${isGM && Object.entries(STEPS).map(([label, hours]) => button("advance", label, hours * HOUR))}
      ${button("rest", "Short rest", "short")}${button("rest", "Long rest", "long")}
      ${button("theme", "Light / dark")}
      ${isGM && html`<a href="${addressWith({ world: IN_THE_DESERT ? "practice" : "desert" })}">${
        IN_THE_DESERT ? "Back to the ford" : "Cross a desert"}</a>`}
      ${isGM
        ? html`<a href="${addressWith({ user: "alice", theme: seat.theme })}" target="_blank">Open a player’s view</a>`
        : html`<span>Playing as ${name}</span>`}
    </div>`;
}
