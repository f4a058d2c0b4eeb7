// The library in a worker, which can be ended at any moment.

import { fromBase64 } from "../keep/bytes.js";
import { built } from "../built.js";

/** @import { Asks, Bytes, Fault, Progress, Reply } from "./replies.js" */

const script = URL.createObjectURL(new Blob([built.worker], { type: "text/javascript" }));
const unpacked = new Response(fromBase64(built.module)).body?.pipeThrough(new DecompressionStream("gzip"));
export const compiling = WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));

/** What the user is told about something that went wrong. */
export class Failure extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

export const STOPPED = new Failure({ message: "stopped before the end", remedy: "nothing is known from it" });

/** @param {unknown} error @returns {Fault} */
export const faultOf = (error) => (error instanceof Failure ? error.fault : { message: String(error), remedy: "try a newer browser" });

export class Library {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{ began: number, settle: (reply: any) => void, fail: (error: unknown) => void, watch?: (progress: Progress) => void }[]} */
  #waiting = [];

  #start() {
    const worker = new Worker(script);
    worker.onmessage = ({ data: { progress, reply } }) => {
      if (worker !== this.#worker) return;
      const request = progress ? this.#waiting[0] : this.#waiting.shift();
      if (progress) request?.watch?.(progress);
      else if (reply.failure) request?.fail(new Failure(reply.failure));
      else request?.settle(reply);
    };
    worker.onerror = (event) => this.stop(new Error(event.message));
    return worker;
  }

  /**
   * @template {keyof Asks} K
   * @param {K} ask @param {Asks[K][0]} fields @param {Bytes[]} [files] @param {(progress: Progress) => void} [watch]
   * @returns {Promise<Reply<K>>}
   */
  ask(ask, fields, files, watch) {
    const worker = (this.#worker ??= this.#start());
    return new Promise((settle, fail) => {
      this.#waiting.push({ began: Date.now(), settle, fail, watch });
      compiling.then((compiled) => worker.postMessage({ compiled, ask, fields, files }), fail);
    });
  }

  /** The milliseconds for which the oldest request has waited. */
  delay() {
    return Date.now() - (this.#waiting[0]?.began ?? Infinity);
  }

  /** @param {Error} reason */
  stop(reason = STOPPED) {
    if (!this.#waiting.length) return;
    this.#worker?.terminate();
    this.#worker = null;
    for (const { fail } of this.#waiting.splice(0)) fail(reason);
  }
}
