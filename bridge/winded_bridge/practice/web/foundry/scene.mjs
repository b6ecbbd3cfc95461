/** Scenes and their tokens. An unlinked token's actor is the world's actor with the token's delta laid over it. */

import { Token, draw } from "./canvas.mjs";
import { applyChanges } from "./changes.mjs";
import { Document, OWNERSHIP } from "./document.mjs";
import { world } from "./world.mjs";

/** @param {object[]} documents @param {object[]} overrides @returns {object[]} Overrides replace or add, by id. */
function overlay(documents, overrides) {
  return [...new Map([...documents, ...overrides].map((source) => [source._id, source])).values()];
}

export class TokenDocument extends Document {
  static documentName = "Token";
  static fields = {
    name: "", actorId: null, actorLink: false, x: 0, y: 0, elevation: 0, rotation: 0, width: 1, height: 1,
    hidden: false, disposition: -1, displayName: 0, texture: { src: null }, delta: { items: [], effects: [] },
  };

  /** @returns {void} */
  prepareData() {
    const earlier = Object.hasOwn(this, "_synthetic") ? this._synthetic : null;
    this._synthetic = null;
    if (this.actorLink || !this.baseActor) return;
    const { items, effects, ...delta } = structuredClone(this._source.delta);
    const source = applyChanges(this.baseActor.toObject(), delta);
    source.items = overlay(source.items, items).filter((item) => !item._tombstone);
    source.effects = overlay(source.effects, effects).filter((effect) => !effect._tombstone);
    if (earlier?.id === source._id) {
      this._synthetic = Object.assign(earlier, { _source: source });
      earlier._initialize();
    } else this._synthetic = new CONFIG.Actor.documentClass(source, { parent: this, adopt: true });
  }

  /** @returns {object | null} */
  get baseActor() { return world.Actor.get(this.actorId) ?? null; }

  /** @returns {object | null} */
  get actor() { return this.actorLink ? this.baseActor : this._synthetic; }

  /** @returns {boolean} */
  get isLinked() { return this.actorLink; }

  /** @returns {Token | null} Only the viewed scene's tokens are drawn. */
  get object() { return this.parent === canvas.scene ? Token.of(this) : null; }

  /** @returns {object | null} */
  get combatant() { return world.Combat.viewed?.combatants.find((each) => each.token === this) ?? null; }

  /** @returns {boolean} */
  get inCombat() { return this.combatant !== null; }

  /** @param {object} user @returns {number} */
  getUserLevel(user) { return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE; }

  /** @param {string} type @param {string} id @returns {object | undefined} */
  getEmbeddedDocument(type, id) {
    if (this.isLinked) throw new Error(`${type} is not a valid embedded Document within the Token Document`);
    return type === "Actor" && this.actor?.id === id ? this.actor : undefined;
  }

  /** @param {object} changes An update of the synthetic actor. @returns {void} */
  _changeDelta(changes) {
    applyChanges(this._source.delta, changes);
    delete this._source.delta._id;
    this._initialize();
  }

  /** @param {string} action @param {Document} child An item or effect of the synthetic actor. @returns {void} */
  _storeInDelta(action, child) {
    const field = child.parent.constructor.embedded[child.documentName];
    const stored = action === "delete" ? { _id: child.id, _tombstone: true } : child._source;
    if (action === "create") child.parent[field].set(child.id, child);
    this._source.delta[field] = overlay(this._source.delta[field], [stored]);
    this._initialize();
  }

  /** The synthetic actor has already written itself into the delta. @returns {void} */
  _storeChild() {}

  /** @param {{action: string}} options @returns {void} */
  _onWritten({ action }) {
    if (action === "delete") Token.of(this).release();
  }
}

export class Scene extends Document {
  static documentName = "Scene";
  static embedded = { Token: "tokens" };
  static fields = { name: null, active: false, grid: { size: 100, distance: 5, units: "ft" } };

  /** @returns {boolean} */
  get isView() { return canvas.scene === this; }

  /** @returns {Promise<Scene>} */
  async view() {
    draw(this);
    return this;
  }
}
