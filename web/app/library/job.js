// Work that may take long, with its progress and its outcome.

import { signal } from "@preact/signals";
import { faultOf, Library } from "./library.js";

/** @import { Asks, Bytes, Fault, Progress, Reply } from "./replies.js" */
/** @typedef {<K extends keyof Asks>(ask: K, fields: Asks[K][0], files?: Bytes[]) => Promise<Reply<K>>} Ask */
/** @template T @typedef {{ began: number, ended?: number, progress?: Progress, result?: T, fault?: Fault }} Run */

/** One run at a time: a new one ends the last. @template T */
export class Job {
  #library = new Library();
  #turn = 0;
  run = signal(/** @type {Run<T> | null} */ (null));

  /** @param {(ask: Ask) => Promise<T>} work */
  async start(work) {
    this.stop();
    const turn = ++this.#turn;
    this.run.value = null;
    /** @param {Partial<Run<T>>} news */
    const tell = (news) => turn === this.#turn && (this.run.value = { began: Date.now(), ...this.run.peek(), ...news });
    tell({});
    try {
      const result = await work((ask, fields, files) => this.#library.ask(ask, fields, files, (progress) => tell({ progress })));
      tell({ result, ended: Date.now() });
    } catch (error) {
      tell({ fault: faultOf(error), ended: Date.now() });
    }
  }

  /** Has the worker do something unseen, until it is needed. @param {(ask: Ask) => Promise<unknown>} work */
  whileIdle(work) {
    work((ask, fields) => this.#library.ask(ask, fields)).catch(() => {});
  }

  stop() {
    this.#library.stop();
  }

  /** Ends the run, and forgets it. */
  clear() {
    this.#turn++;
    if (this.run.peek()) this.stop();
    this.run.value = null;
  }
}
