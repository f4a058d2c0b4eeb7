// The solid view: a camera worked by mouse, touch and keyboard, and a redraw whenever something changes.

import { find, part } from "./dom.js";
import { Renderer } from "./renderer.js";
import { clamp } from "./space.js";

/** @typedef {{ items: import("./renderer.js").Item[], ball: import("./space.js").Ball }} Shot */

const HOME = { yaw: -0.45, pitch: 0.36, zoom: 1 };
const FRONT = { yaw: 0, pitch: 0, zoom: 1 };

export class Stage {
  /** @param {(renderer: Renderer) => Shot} compose Says what to draw. It is never called without WebGL. */
  constructor(compose) {
    this.compose = compose;
    this.canvas = find("view", HTMLCanvasElement);
    this.camera = { ...HOME };
    this.isDue = false;
    // The buffer is kept so that the browser's "save image" has something to save.
    const gl = this.canvas.getContext("webgl2", { preserveDrawingBuffer: true });
    this.renderer = gl && new Renderer(gl);
    part("no-webgl").hidden = Boolean(gl);
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => location.reload());
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    this.followPointers();
    this.followKeysAndButtons();
  }

  redraw() {
    const { canvas, renderer } = this;
    if (this.isDue || !renderer) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const { items, ball } = this.compose(renderer);
      renderer.draw(items, ball, this.camera);
    });
  }

  /** @param {import("./renderer.js").Camera} camera */
  look({ yaw, pitch, zoom }) {
    this.camera = { yaw, pitch: clamp(pitch, -Math.PI / 2, Math.PI / 2), zoom: clamp(zoom, 0.3, 30) };
    this.redraw();
  }

  /** @param {number} across @param {number} down @param {number} closer */
  move(across, down, closer) {
    const { yaw, pitch, zoom } = this.camera;
    this.look({ yaw: yaw + across, pitch: pitch + down, zoom: zoom * closer });
  }

  followPointers() {
    const { canvas } = this;
    /** @type {Map<number, PointerEvent>} */
    const held = new Map();
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      held.set(event.pointerId, event);
    });
    canvas.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      const last = held.get(event.pointerId);
      if (!last) return;
      held.set(event.pointerId, event);
      const other = [...held.values()].find((each) => each !== event);
      if (other) {
        const [before, after] = [last, event].map((at) => Math.hypot(at.x - other.x, at.y - other.y) + 1);
        this.move(0, 0, after / before);
      } else {
        this.move((event.x - last.x) / 120, (event.y - last.y) / 120, 1);
      }
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.move(0, 0, Math.exp(-event.deltaY / (event.deltaMode ? 20 : 600)));
    }, { passive: false });
  }

  followKeysAndButtons() {
    /** @type {[string[], string | null, () => void][]} */
    const actions = [
      [["ArrowLeft"], null, () => this.move(-0.15, 0, 1)],
      [["ArrowRight"], null, () => this.move(0.15, 0, 1)],
      [["ArrowUp"], null, () => this.move(0, -0.15, 1)],
      [["ArrowDown"], null, () => this.move(0, 0.15, 1)],
      [["+", "="], "zoom-in", () => this.move(0, 0, 1.2)],
      [["-"], "zoom-out", () => this.move(0, 0, 1 / 1.2)],
      [["f", "F"], "front", () => this.look(FRONT)],
      [["0", "Home"], "reset", () => this.look(HOME)],
    ];
    for (const [keys, button, act] of actions) {
      if (button) part(button).addEventListener("click", act);
      this.canvas.addEventListener("keydown", (event) => {
        if (!keys.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        act();
      });
    }
  }
}
