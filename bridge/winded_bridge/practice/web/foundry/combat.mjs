/** Combats. `combatStart`, `combatTurn` and `combatRound` fire only where the button was pressed, before the write. */

import { Document, OWNERSHIP } from "./document.mjs";
import { Hooks } from "./hooks.mjs";
import { equals } from "./utils.mjs";
import { world } from "./world.mjs";

export class Combatant extends Document {
  static documentName = "Combatant";
  static fields = {
    name: "", img: null, actorId: null, tokenId: null, sceneId: null, initiative: null, hidden: false, defeated: false,
  };

  /** @returns {void} */
  prepareData() {
    this.name ||= this.token?.name ?? this.actor?.name ?? "Unknown";
    this.img ||= this.actor?.img ?? null;
  }

  /** @returns {Combat} */
  get combat() { return this.parent; }

  /** @returns {object | null} */
  get token() { return world.Scene.get(this.sceneId)?.tokens.get(this.tokenId) ?? null; }

  /** @returns {object | null} With its token gone, the world's actor: for a monster, the template. */
  get actor() { return this.token ? this.token.actor : world.Actor.get(this.actorId) ?? null; }

  /** @returns {boolean} */
  get isDefeated() { return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED)); }

  /** @returns {boolean} */
  get isNPC() { return !this.hasPlayerOwner; }

  /** @returns {boolean} */
  get visible() { return !this.hidden || this.isOwner; }

  /** @param {object} user @returns {number} */
  getUserLevel(user) { return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE; }

  /** @param {object} options @param {string} userId @param {boolean} silent @returns {void} */
  _onWritten(options, userId, silent) {
    if (options.combatTurn !== undefined) this.parent._applyChanges({ turn: options.combatTurn });
    this.parent._onWritten({ ...options, action: "update" }, userId, silent);
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static embedded = { Combatant: "combatants" };
  static fields = { scene: null, active: false, round: 0, turn: null, sort: 0, type: "base", system: {} };

  /** @returns {void} */
  prepareData() {
    this.scene = world.Scene.get(this._source.scene) ?? null;
    const rank = (combatant) => combatant.initiative ?? -Infinity;
    this.turns = this.combatants.contents.sort((a, b) => rank(b) - rank(a) || (a.id > b.id ? 1 : -1));
    if (Object.hasOwn(this, "current")) return;
    this.current = this._position();
    this.previous = { round: null, turn: null, combatantId: null, tokenId: null };
  }

  /** @returns {void} */
  validate() {
    super.validate();
    const { round, turn } = this._source;
    const isCount = (number) => Number.isInteger(number) && number >= 0;
    if (!isCount(round) || !(turn === null || isCount(turn))) throw new Error(`There is no turn ${round}.${turn}.`);
  }

  /** @returns {boolean} */
  get started() { return this.round > 0; }

  /** @returns {boolean} */
  get isActive() { return this.active && (!this.scene || this.scene.isView); }

  /** @returns {Combatant | null | undefined} */
  get combatant() { return this.turn === null ? null : this.turns[this.turn]; }

  /** @returns {{skipDefeated: boolean}} */
  get settings() { return game.settings.get("core", "combatTrackerConfig"); }

  /** @returns {{round: number, turn: number | null, combatantId: string | null, tokenId: string | null}} */
  _position() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  /** A player may only end a turn of their own. @param {object} user @param {string} action @param {object} data */
  canUserModify(user, action, data = {}) {
    if (user.isGM) return true;
    const onlyTurn = Object.keys(data).every((key) => ["_id", "round", "turn"].includes(key));
    return action === "update" && onlyTurn && Boolean(this.combatant?.testUserPermission(user, "OWNER"));
  }

  /**
   * Whoever is up stays up when the order changes, with no `updateCombat`.
   * @param {string} action @param {Combatant} child @returns {void}
   */
  _storeChild(action, child) {
    const up = this.combatant;
    super._storeChild(action, child);
    if (!up) return;
    const next = this.turn < this.turns.length ? this.turn : 0;
    this._source.turn = this.turns.includes(up) ? this.turns.indexOf(up) : next;
    this._initialize(false);
  }

  /** @param {{action: string, turnEvents?: boolean}} options @param {string} _userId @param {boolean} silent */
  _onWritten({ action, turnEvents }, _userId, silent) {
    if (action !== "update" || equals(this.current, this._position())) return;
    Object.assign(this.previous, this.current);
    this.current = this._position();
    if (silent || turnEvents === false || !this.started) return;
    const announce = () => Hooks.callAll("combatTurnChange", this, this.previous, this.current);
    // Its order against `updateCombat` is not documented, so browsers differ here and nothing can rely on it.
    if (game.user.isActiveGM) queueMicrotask(announce);
    else announce();
  }

  /** @param {number} fromRound @param {number | null} fromTurn @param {number} toRound @param {number | null} toTurn */
  getTimeDelta(fromRound, fromTurn, toRound, toTurn) {
    const rounds = Math.max(toRound, 1) - Math.max(fromRound, 1);
    const turns = rounds * this.turns.length + (toTurn ?? 0) - (fromTurn ?? 0);
    return rounds * CONFIG.time.roundTime + turns * CONFIG.time.turnTime;
  }

  /** @param {number} round @param {number | null} turn @param {1 | -1} direction @returns {Promise<Combat>} */
  async #step(round, turn, direction) {
    const options = { direction, worldTime: { delta: this.getTimeDelta(this.round, this.turn, round, turn) } };
    Hooks.callAll(round === this.round ? "combatTurn" : "combatRound", this, { round, turn }, options);
    await this.update({ round, turn }, options);
    return this;
  }

  /** @param {number} from @returns {number} The first turn from there that is not skipped, or -1. */
  #firstTurn(from) {
    return this.turns.findIndex((each, turn) => turn >= from && !(this.settings.skipDefeated && each.isDefeated));
  }

  /** @returns {Promise<Combat>} */
  async startCombat() {
    Hooks.callAll("combatStart", this, { round: 1, turn: 0 });
    await this.update({ round: 1, turn: 0 });
    return this;
  }

  /** @returns {Promise<Combat>} */
  nextTurn() {
    const turn = this.started ? this.#firstTurn((this.turn ?? -1) + 1) : -1;
    return turn < 0 ? this.nextRound() : this.#step(this.round, turn, 1);
  }

  /** @returns {Promise<Combat>} If it is nobody's turn, it stays so. */
  nextRound() {
    return this.#step(this.round + 1, this.started && this.turn === null ? null : Math.max(0, this.#firstTurn(0)), 1);
  }

  /** @returns {Promise<Combat>} */
  previousTurn() { return this.turn ? this.#step(this.round, this.turn - 1, -1) : this.previousRound(); }

  /** @returns {Promise<Combat>} */
  async previousRound() {
    if (!this.started) return this;
    return this.#step(this.round - 1, this.round > 1 ? Math.max(0, this.turns.length - 1) : null, -1);
  }

  /** Asks first, as Foundry does. @returns {Promise<Combat>} */
  async endCombat() {
    const question = { window: { title: "End Encounter" }, content: "<p>End this encounter?</p>" };
    if (await foundry.applications.api.DialogV2.confirm(question)) await this.delete();
    return this;
  }
}
