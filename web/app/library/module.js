// Calls the WebAssembly module. `web/src/host.rs` is the other side.

/** @import { Asks, Bytes, Progress, Reply } from "./replies.js" */

/** Milliseconds between two reports of progress. */
const INTERVAL = 100;
/** An instance never gives memory back, so one that has grown past this is dropped. */
const MOST_KEPT = 256 << 20;
const OUT_OF_MEMORY = { message: "this needs more memory than the page can have", remedy: "your work is kept. Try less, or use the command line" };

export class Module {
  /** @type {Bytes[]} */
  #parts = [];
  /** The parts of the reply, progress, and the words of a panic. @type {((bytes: Bytes) => void)[]} */
  #channels = [];
  #due = 0;
  /** @type {{ serve: () => void, memory: WebAssembly.Memory } | null} */
  #exports = null;

  /** @param {WebAssembly.Module} compiled */
  constructor(compiled) {
    this.compiled = compiled;
  }

  #instantiate() {
    /** @param {number} at @param {number} [length] */
    const memory = (at, length) => new Uint8Array(exports.memory.buffer, at >>> 0, length);
    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const host = {
      count_parts: () => this.#parts.length,
      measure_part: (index) => this.#parts[index].length,
      copy_part: (index, into) => memory(into).set(this.#parts[index]),
      receive: (channel, at, length) => this.#channels[channel](memory(at, length).slice()),
      wants_progress: () => Date.now() > this.#due,
    };
    // The crates zip and microlp import a clock and random numbers, for work that the page never asks of them.
    const absent = new Proxy({}, { get: (_, name) => () => { throw new Error(`the module called ${String(name)}`); } });
    const imports = Object.fromEntries(WebAssembly.Module.imports(this.compiled).map(({ module }) => [module, module === "host" ? host : absent]));
    const exports = /** @type {{ serve: () => void, memory: WebAssembly.Memory }} */ (new WebAssembly.Instance(this.compiled, imports).exports);
    return exports;
  }

  /**
   * @template {keyof Asks} K
   * @param {K} ask @param {Asks[K][0]} fields @param {Bytes[]} files @param {(progress: Progress) => void} [watch]
   * @returns {Reply<K>}
   */
  call(ask, fields, files = [], watch) {
    const [decoder, replies] = [new TextDecoder(), /** @type {Bytes[]} */ ([])];
    let panic = "";
    this.#parts = [new TextEncoder().encode(JSON.stringify({ ask, ...fields })), ...files];
    this.#due = Date.now() + INTERVAL;
    this.#channels = [
      (bytes) => replies.push(bytes),
      (bytes) => {
        this.#due = Date.now() + INTERVAL;
        watch?.(JSON.parse(decoder.decode(bytes)));
      },
      (bytes) => (panic = decoder.decode(bytes)),
    ];
    try {
      const exports = (this.#exports ??= this.#instantiate());
      exports.serve();
      if (exports.memory.buffer.byteLength > MOST_KEPT) this.#exports = null;
      return { ...JSON.parse(decoder.decode(replies[0])), files: replies.slice(1) };
    } catch (error) {
      // Without a panic, the module traps only when its memory or its stack is full.
      this.#exports = null;
      const isFull = !panic && (error instanceof WebAssembly.RuntimeError || error instanceof RangeError);
      const failure = isFull ? OUT_OF_MEMORY : { message: `Tenfold has a fault: ${panic || error}`, remedy: "your work is kept. Please report this" };
      return /** @type {Reply<K>} */ ({ failure });
    }
  }
}
