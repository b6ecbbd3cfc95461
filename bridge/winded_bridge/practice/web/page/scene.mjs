/** The scene: a card for each token, with the numbers that its sheet would show. */

import { iconsOf } from "../play.mjs";
import { button, html } from "./html.mjs";

/** @typedef {import("../foundry/game.mjs").System} System */
/** @typedef {ReturnType<typeof html>} Markup */

/** Foundry's and the systems' own icons are not ours to ship. @param {{name: string, img: string}} effect */
function icon({ name, img }) {
  return html`<li>${img?.startsWith("modules/") && html`<img src="${img}" alt="">`}${name}</li>`;
}

/** @param {string} label @param {number | null} now @param {number | null} rested @param {string} [sign] */
function stat(label, now, rested, sign = "") {
  if (now === null) return null;
  const shown = (number) => `${number >= 0 ? sign : ""}${number}`;
  return html`<div class="${now < rested && "worse"}"><dt>${label}</dt>
    <dd>${shown(now)}${now !== rested && html` <s>${shown(rested)}</s>`}</dd></div>`;
}

/** @param {object} actor @returns {Markup | false} Its spell slots: left, and in all. */
function slots({ system: { spells = {} } }) {
  const owned = Object.values(spells).filter(({ max }) => max > 0);
  const shown = owned.map(({ level, value, max }) => (
    html`<li class="${!value && "worse"}">${level}${["st", "nd", "rd"][level - 1] ?? "th"} <b>${value}/${max}</b></li>`
  ));
  return owned.length > 0 && html`<ul class="slots" aria-label="Spell slots"><li>Slots</li>${shown}</ul>`;
}

/** @param {object} actor @param {System} system @returns {Markup} */
function sheet(actor, system) {
  const now = system.readout(actor);
  const items = actor.toObject().items.filter((item) => item.type !== "effect");
  const rested = system.readout(actor.clone({ effects: [], items }, { keepId: true }));
  return html`
    <div class="hp"><meter min="0" max="${now.max_hp}" value="${now.hp}" aria-label="Hit points"></meter>
      <span>${now.hp}${now.temp_hp > 0 && ` + ${now.temp_hp}`} / ${now.max_hp} HP</span></div>
    <dl>${stat("AC", now.ac, rested.ac)}${stat("Attack", now.attack, rested.attack, "+")}
      ${stat("Speed", now.speed, rested.speed)}</dl>
    ${slots(actor)}
    <div class="deeds">${system.buttons(actor).map(({ label, action, item }) => button(action, label, item))}</div>
    <div class="extras">${button("move", "Move")}${button("rollDamage", "Damage")}
      ${button("hurt", "−5 HP", 5)}${button("hurt", "+5 HP", -5)}</div>`;
}

/** @param {object} token @param {System} system @returns {Markup} */
function card(token, system) {
  const { actor, name, object } = token;
  // A condition's penalties and its status are two effects, which may have one name.
  const icons = [...Map.groupBy(iconsOf(actor), (effect) => effect.name).values()].map(([first]) => icon(first));
  return html`
    <article class="${game.combat?.combatant?.token === token && "up"}" data-token="${token.id}" aria-label="${name}">
      <header>
        <button type="button" data-do="select" aria-pressed="${String(object.controlled)}" title="Select">
          <img src="${actor.img}" alt=""><h3>${name}</h3></button>
        <button type="button" data-do="target" aria-pressed="${String(object.isTargeted)}" title="Target"
          aria-label="Target ${name}">◎</button>
      </header>
      <ul class="effects">${icons}</ul>
      ${actor.isOwner && sheet(actor, system)}
    </article>`;
}

/** @param {System} system @returns {Markup} */
export function scene(system) {
  const tokens = canvas.scene.tokens.filter((token) => token.actor && (!token.hidden || game.user.isGM));
  const isFriend = (token) => token.hasPlayerOwner || token.disposition === 1;
  const side = (title, heroes) => html`<h2>${title}</h2><div class="cards">
    ${tokens.filter((token) => isFriend(token) === heroes).map((token) => card(token, system))}</div>`;
  return html`${side("Heroes", true)}${side("Monsters", false)}`;
}
