/** The tab that has a world's lock is its host: it runs the bridge, for itself and for the browser's other tabs. */
import { Jobs, startWorker, stopWorker } from "./workers.mjs";

/** @import { Action, Call, Delivery } from "./built-in.d.ts" */
/** @import { Failure } from "./failure.mjs" */

export class Host {
  #worker;
  #jobs = new Jobs();

  /**
   * @param {string} world
   * @param {(delivery: Delivery) => void} deliver
   * @param {(why: Failure) => void} fail
   * @param {(why: Failure) => string} inWords
   */
  constructor(world, deliver, fail, inWords) {
    /** @param {Action} action */
    const carryOut = (action) => {
      if (action.type !== "job") return deliver(action);
      this.#jobs.run({ world, work: action.work }).then(
        (outcome) => this.call(["finish", action.number, outcome]),
        (why) => this.call(["abandon", action.number, inWords(why)]),
      );
    };
    this.#worker = startWorker("bridge-worker.mjs", (actions) => actions.forEach(carryOut), fail);
    this.#worker.postMessage(world);
  }

  /** @param {Call} call */
  call(call) {
    this.#worker.postMessage(call);
  }

  /** This is safe at any moment, as what has been answered is stored. */
  stop() {
    stopWorker(this.#worker);
    this.#jobs.stop();
  }
}
