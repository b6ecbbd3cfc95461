/** In-memory copies of actors, on which effects can be tried with no write to the world. */

/**
 * @param {Actor} actor
 * @param {{ActiveEffect?: object[], Item?: object[]}} [added] Creation data, to take the place of Winded's own.
 * @returns {Actor} A copy, which the game system has prepared as it would the real one.
 */
export function copyOf(actor, { ActiveEffect = [], Item = [] } = {}) {
  const { effects, items } = actor.toObject();
  const winded = { key: "tried" };
  const replace = (/** @type {any[]} */ present, /** @type {any[]} */ ours) => [
    ...present.filter(({ flags }) => !flags?.winded?.key),
    ...ours.map((data) => ({ _id: foundry.utils.randomID(), ...data, flags: { ...data.flags, winded } })),
  ];
  /** @type {any} The types ask for a name and a type even among changes. */
  const changes = { effects: replace(effects, ActiveEffect), items: replace(items, Item) };
  return actor.clone(changes, { keepId: true });
}
