/** Keeps the GM's marks with their items when those are renamed, or deleted and made again. It is pure. */

/** @typedef {import("../foundry.d.ts").Settings["marks"]} Marks */
/** @typedef {{key: string, name: string}} Named An item. Its `name` also says whose it is, and of what type. */

/**
 * A mark whose item has gone passes to an unmarked item of the same name, and waits for one if there is none yet.
 * @param {Marks} marks Those of Winded 0.2.0 have no name until this gives them one.
 * @param {Named[]} items All of one actor's. If a key comes twice, its first name counts.
 * @returns {Marks}
 */
export function followItems(marks, items) {
  const taken = new Set(marks.map(([key]) => key));
  return marks.map((mark) => {
    const [key, values, name] = mark;
    const item = items.find((each) => each.key === key)
      ?? items.find((each) => each.name === name && !taken.has(each.key));
    if (!item) return mark;
    taken.add(item.key);
    return [item.key, values, item.name];
  });
}

/**
 * @param {Marks} marks
 * @param {Named[]} items All of the actor's.
 * @param {Named} item
 * @param {Record<string, any>} values None removes the mark.
 * @returns {Marks} Without any waiting mark of that name, which would take the place of one that is removed.
 */
export function withMark(marks, items, item, values) {
  const isWaiting = (/** @type {string} */ key) => !items.some((each) => each.key === key);
  const others = followItems(marks, items)
    .filter(([key, , name]) => key !== item.key && !(name === item.name && isWaiting(key)));
  return Object.keys(values).length ? [...others, [item.key, values, item.name]] : others;
}
