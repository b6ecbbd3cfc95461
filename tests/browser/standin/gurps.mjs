/** GURPS's statuses, on the generic sheets. It shows the unconscious as disabled. */

import generic from "./generic.mjs";
import { useStatuses } from "./swade.mjs";

const init = () => useStatuses(["prone", "stun", "sleeping", "disabled", "dead"]);

export default { ...generic, id: "gurps", title: "GURPS", version: "0.18.0", init };
