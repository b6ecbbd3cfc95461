/** The combat tracker. */

import { button, html } from "./html.mjs";

/** @param {object} combatant @returns {ReturnType<typeof html>} */
function row(combatant) {
  const { img, name, initiative, isDefeated, combat } = combatant;
  return html`<li class="${combat.combatant === combatant && "up"} ${isDefeated && "defeated"}">
    <img src="${img}" alt=""><span>${name}</span><b>${initiative}</b></li>`;
}

/** @param {object | null} combat @returns {unknown} */
function controls(combat) {
  if (!game.user.isGM) return combat?.combatant?.isOwner && button("nextTurn", "End turn");
  if (!combat?.started) return [button("begin", "Begin combat"), combat && button("endCombat", "End")];
  return [
    button("nextTurn", "Next turn"), button("previousTurn", "Previous"),
    button("nextRound", "Next round"), button("endCombat", "End"),
  ];
}

/** @returns {ReturnType<typeof html>} */
export function tracker() {
  const { combat } = game;
  const hint = game.user.isGM ? "Begin a combat, then attack and cast from the cards." : "The GM begins the combat.";
  return html`
    <h2>${combat?.started ? `Round ${combat.round}` : combat ? "Before round 1" : "No combat"}</h2>
    ${combat ? html`<ol>${combat.turns.filter((each) => each.visible).map(row)}</ol>` : html`<p>${hint}</p>`}
    <div class="controls">${controls(combat)}</div>`;
}
