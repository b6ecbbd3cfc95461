/** What a GM's tab does for players: price lists, previews and their own controls. The bridge vets what they send. */
import { adapter } from "../adapters/index.mjs";
import { eventsOf } from "../capture/reading.mjs";
import { describe } from "../capture/sheets.mjs";
import { ask } from "../link/link.mjs";
import { isHarmless, post } from "../link/outbox.mjs";
import { phrase, refusal } from "../phrases.mjs";
import { setting } from "../settings.mjs";
import { resulted } from "../signals.mjs";
import { actorOf, companions, formOf } from "../world/actors.mjs";
import { sync } from "../write/writer.mjs";
import { serve, tell } from "./requests.mjs";

/** @import { Ask, Menu } from "../wire.d.ts" */

const MOST_USES = 1000;

/** The users who have had prices since the last result. @type {Set<string>} */
const quoted = new Set();

/** @returns {string[]} The keys of those whose fatigue any player can read. */
const played = () => game.actors.filter((actor) => actor.hasPlayerOwner).map(({ uuid }) => uuid);

/** @param {string} key @returns {string[]} Whom its player may be warned about, and may join. */
const friendsOf = (key) => [key, ...played(), ...companions()];

/**
 * @param {Ask["what"]} what
 * @param {string} about
 * @param {Partial<Ask>} details
 * @returns {Promise<any>}
 */
async function askAbout(what, about, details) {
  // The sheet must be on its way first.
  await describe(about);
  return ask(what, { about, ...details });
}

/** @type {import("./requests.mjs").Handler} */
async function prices({ key, user, details }) {
  const uses = (adapter().uses?.(formOf(/** @type {Actor} */ (actorOf(key)))) ?? [])
    .filter(({ item }) => !details.item || item.id === details.item)
    .slice(0, MOST_USES)
    .map(({ item, deed }) => {
      const event = { ...eventsOf(deed, key, item)[0], harmless: isHarmless() };
      return { item: item.id ?? "", name: item.name.slice(0, 200), event };
    });
  /** @type {Menu} */
  const menu = await askAbout("prices", key, { uses, known: user.isGM ? undefined : friendsOf(key) })
    // A refusal can go out of date too, so the user is told of the next result either way.
    .finally(() => user.isGM || quoted.add(user.id ?? ""));
  return { ...menu, offers: menu.offers.filter(({ control }) => !setting("closed").includes(control.key)) };
}

/** @type {import("./requests.mjs").Handler} */
async function control({ key, id, details }) {
  if (setting("mode") === "paused") throw refusal(phrase("Player.Paused"));
  if (setting("closed").includes(details.control)) throw refusal(phrase("Player.Closed"));
  const asked = { control: details.control, event: details.values, known: friendsOf(key) };
  const event = await askAbout("control", key, asked);
  const reply = await post({ ...event, id });
  if (reply instanceof Error) throw reply;
  return reply.id;
}

/** Runs in a GM's tab, once the game is ready. */
export function servePlayers() {
  serve("prices", prices, 100);
  serve("control", control, 5);
  serve("preview", ({ key, details }) =>
    askAbout("preview", key, { event: { ...details, harmless: isHarmless() }, known: [key, ...played()] }), 100);
  resulted.on(async () => {
    // The penalty goes first, and the requests for new prices must not compete with it.
    await sync([]);
    for (const user of quoted) tell(user, {});
    quoted.clear();
  });
}
