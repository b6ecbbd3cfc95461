/** The meters under a token, with plus and minus, while the GM has its HUD open. */
import { mirror } from "../link/mirror.mjs";
import { resulted } from "../signals.mjs";
import { onHook } from "../trouble.mjs";
import { keyOf } from "../world/actors.mjs";
import { h, redraw } from "./dom.mjs";
import { trackRows } from "./roster.mjs";

/** For a GM's tab, once the game is ready. */
export function addToTokenHud() {
  let draw = () => {};
  onHook("renderTokenHUD", (hud, element) => {
    const actor = hud.object?.actor;
    const meters = h("div.hud.tab", {});
    element.querySelector(".winded-hud")?.remove();
    element.append(meters);
    draw = () => {
      if (actor && mirror.house && meters.isConnected) redraw(meters, trackRows(mirror.house, keyOf(actor)));
    };
    draw();
  });
  resulted.on(() => draw());
}
