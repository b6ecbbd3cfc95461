/** dnd5e 5.2, whose usage cards keep everything in flags. */

import { CARDS_5, flagsOf } from "/dnd5e/cards.mjs";
import { dnd5e } from "/dnd5e/system.mjs";

export default dnd5e("5.2.5", [13], {
  ...CARDS_5,
  types: CARDS_5.types.filter((type) => type !== "usage"),
  usage: (activity, { slotLevel, scaling, deltas, concentration }) => ({
    flags: {
      dnd5e: {
        ...flagsOf(activity),
        messageType: "usage",
        scaling: scaling || undefined,
        use: { spellLevel: slotLevel, consumed: deltas ?? undefined, concentrationId: concentration },
      },
    },
  }),
  spent: (consumed) => ({ "flags.dnd5e.use": consumed ? { consumed } : { "-=consumed": null } }),
  sources: (message) => ({ ...CARDS_5.sources(message), deltas: message.flags.dnd5e?.use?.consumed }),
});
