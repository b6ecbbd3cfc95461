/** sf2e: pf2e's code, built under another id, with its own versions, flags and compendium of conditions. */

import { pf2e } from "./pf2e/system.mjs";

export default pf2e("1.3.0", "sf2e");
