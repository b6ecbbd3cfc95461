/** The least of Foundry that the built-in bridge's socket needs, and a client of the protocol for tests to drive. */

globalThis.moduleFile = (name) => new URL(`modules/winded/${name}`, location).href;

/** @returns {Promise<object>} What socket.mjs exports. */
globalThis.builtIn = async () => {
  const words = await (await fetch(globalThis.moduleFile("lang/en.json"))).json();
  const localize = (key) => key.split(".").reduce((part, name) => part?.[name], words);
  globalThis.game = { i18n: { lang: "en", localize, has: (key) => typeof localize(key) === "string" } };
  return import(globalThis.moduleFile("scripts/built-in/socket.mjs"));
};

globalThis.Client = class {
  /** Every message that has come, in order. */
  heard = [];
  #waiting = new Map();

  /** @returns {Promise<object>} The welcome, or how the socket closed. */
  async connect(world, hello = {}) {
    const { BuiltInSocket } = await globalThis.builtIn();
    const socket = this.socket = new BuiltInSocket(world);
    this.closed = new Promise((resolve) => (socket.onclose = ({ code, reason }) => resolve({ code, reason })));
    socket.onopen = () => socket.send(
      JSON.stringify({ type: "hello", protocol: 1, token: "", client: "c1", world, ...hello }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.heard.push(message);
      this.#waiting.get(message.type === "welcome" ? "welcome" : message.id)?.(message);
    };
    return this.#reply("welcome");
  }

  /** @returns {Promise<object>} The reply, or how the socket closed. */
  send(message) {
    this.socket.send(JSON.stringify(message));
    return this.#reply(message.id);
  }

  /** Sends them all at once. */
  sendAll(messages) {
    return Promise.all(messages.map((message) => this.send(message)));
  }

  ask(what, details) {
    return this.send({ type: "ask", id: `ask-${Math.random()}`, what, ...details });
  }

  #reply(id) {
    return Promise.race([new Promise((resolve) => this.#waiting.set(id, resolve)), this.closed]);
  }
};

globalThis.client = new globalThis.Client();
