/** Runs before a GM's page, and puts faults into its link to the bridge. `Client.wire` switches them. */

{
  /** @type {Set<WebSocket>} */
  const links = new Set();
  /** @type {[WebSocket, string][]} */
  const held = [];
  // In sessionStorage, so that a fault belongs to one tab and outlasts its reload.
  const has = (fault) => sessionStorage.getItem(`wire.${fault}`) === "true";

  globalThis.WebSocket = class extends WebSocket {
    /** @param {string} url */
    constructor(url) {
      super(url);
      if (url.includes("/table/")) return;
      links.add(this);
      this.addEventListener("message", (event) => has("deaf") && event.stopImmediatePropagation());
      if (has("down")) this.close();
    }

    /** @param {string} frame */
    send(frame) {
      const isEvent = links.has(this) && !["hello", "ask"].includes(JSON.parse(frame).type);
      if (links.has(this) && has("mute")) return;
      if (links.has(this) && has("hold")) return void held.push([this, frame]);
      super.send(frame);
      if (isEvent && has("echo")) super.send(frame);
    }
  };

  // The built-in bridge is down when it cannot start its worker.
  globalThis.Worker = class extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} given */
    constructor(...given) {
      if (has("down")) throw new DOMException("Workers are forbidden.", "SecurityError");
      super(...given);
    }
  };

  /** @param {Record<string, boolean>} faults */
  globalThis.setWire = (faults) => {
    for (const [fault, isOn] of Object.entries(faults)) sessionStorage.setItem(`wire.${fault}`, String(isOn));
    if (has("down")) links.forEach((link) => link.close());
    if (!has("hold")) for (const [link, frame] of held.splice(0)) link.send(frame);
  };
}
