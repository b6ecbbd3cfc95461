/** dnd5e 6.0.2, which gives every effect that is made in combat an expiry. */

import { CARDS_6 } from "/dnd5e/cards.mjs";
import { dnd5e } from "/dnd5e/system.mjs";

export default dnd5e("6.0.2", [14], CARDS_6);
