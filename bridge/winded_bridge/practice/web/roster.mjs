/** Who is at the practice table, whatever the game system. All of them are made up. */

import { OWNERSHIP } from "./foundry/document.mjs";
import { seat } from "./foundry/seat.mjs";
import { fixedId } from "./foundry/world.mjs";

/** The world "desert" is for trying travel, and has a camel too. */
export const IN_THE_DESERT = seat.world === "desert";

/** Those with a player are heroes, whose tokens are linked. */
export const ROSTER = {
  wizard: { name: "Ilsabet Crow", player: "alice", hp: 32 },
  fighter: { name: "Torvald Stane", player: "bob", hp: 49 },
  cleric: { name: "Sister Maren", player: "alice", hp: 38 },
  rogue: { name: "Pip Underbough", player: "bob", hp: 33 },
  goblin: { name: "Goblin", hp: 12 },
  ogre: { name: "Ogre", hp: 59 },
  skeleton: { name: "Skeleton", hp: 13 },
  wolf: { name: "Wolf", hp: 11 },
  ...(IN_THE_DESERT && { camel: { name: "Camel", hp: 15, isFriend: true } }),
};

/** @param {(handle: string) => object} describe What the system knows of one. @returns {object[]} Actor data. */
export function rosterActors(describe) {
  return Object.entries(ROSTER).map(([handle, { name, player }]) => ({
    _id: fixedId(handle),
    name,
    img: `art/${handle}.svg`,
    ownership: { default: OWNERSHIP.NONE, ...(player && { [fixedId(player)]: OWNERSHIP.OWNER }) },
    prototypeToken: { actorLink: Boolean(player) },
    ...describe(handle),
  }));
}

/** @param {string} handle A key of the roster, with a number if there are several. @returns {object} */
function token(handle) {
  const [, kind, number] = handle.match(/^([a-z]+)(\d*)$/);
  const { name, player, isFriend } = ROSTER[kind];
  return {
    _id: fixedId(`token${handle}`),
    name: `${name} ${number}`.trim(),
    actorId: fixedId(kind),
    actorLink: Boolean(player || isFriend),
    disposition: player || isFriend ? 1 : -1,
    texture: { src: `art/${kind}.svg` },
  };
}

const AT_THE_FORD = ["wizard", "fighter", "cleric", "rogue", "goblin1", "goblin2", "ogre", "skeleton"];
const CARAVAN = ["wizard", "fighter", "cleric", "rogue", "camel", "goblin1", "goblin2"];

export const SCENES = [
  IN_THE_DESERT
    ? { _id: fixedId("desert"), name: "The Desert", active: true, tokens: CARAVAN.map(token) }
    : { _id: fixedId("ford"), name: "The Ford", active: true, tokens: AT_THE_FORD.map(token) },
  { _id: fixedId("cave"), name: "The Cave", tokens: [token("wolf")] },
];
