// The solid view: a camera worked by mouse, touch and keyboard, and a redraw whenever something changes.

import { make, makeButton } from "./dom.js";
import { FILLED, Renderer } from "./renderer.js";
import { clamp, plus } from "./space.js";

/** @typedef {{ items: import("./renderer.js").Item[], ball: import("./space.js").Ball }} Shot */

const HOME = { yaw: -0.45, pitch: 0.36, zoom: 1, pan: [0, 0] };
export const FRONT = { ...HOME, yaw: 0, pitch: 0 };
/** Across and down. @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Stage {
  /** @param {HTMLElement} section It is filled. @param {(renderer: Renderer) => Shot} compose Says what to draw, if there is WebGL. */
  constructor(section, compose) {
    this.compose = compose;
    this.canvas = Object.assign(make("canvas"), { id: "view", tabIndex: 0, role: "application", ariaLabel: "View in three dimensions" });
    this.camera = HOME;
    this.isDue = false;
    // The buffer is kept so that the browser's "save image" has something to save.
    const gl = this.canvas.getContext("webgl2", { preserveDrawingBuffer: true });
    this.renderer = gl && new Renderer(gl);
    const [id, words] = gl
      ? ["hint", "Drag or press the arrows to turn, and with Shift or two fingers to move. Scroll or pinch to zoom."]
      : ["no-webgl", "This view needs WebGL 2, which the browser lacks or has turned off."];
    this.canvas.setAttribute("aria-describedby", id);
    const tools = Object.assign(make("div", ...this.followKeysAndButtons()), { className: "tools", hidden: !gl });
    section.append(this.canvas, tools, Object.assign(make("p", words), { id }));
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => location.reload());
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    this.followPointers();
  }

  redraw() {
    const { canvas, renderer } = this;
    if (this.isDue || !renderer) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      if (!canvas.clientWidth) return;
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const { items, ball } = this.compose(renderer);
      renderer.draw(items, ball, this.camera);
    });
  }

  /** @param {import("./renderer.js").Camera} camera */
  look({ yaw, pitch, zoom, pan }) {
    this.camera = { yaw, pitch: clamp(pitch, -Math.PI / 2, Math.PI / 2), zoom: clamp(zoom, 0.3, 30), pan: pan.map((way) => clamp(way, -2, 2)) };
    this.redraw();
  }

  /** @param {number} closer */
  zoom(closer) {
    this.look({ ...this.camera, zoom: this.camera.zoom * closer });
  }

  /** @param {number} across @param {number} down In pixels. @param {boolean} pans */
  drag(across, down, pans) {
    const { camera, canvas } = this;
    const radius = (FILLED * camera.zoom * Math.min(canvas.clientWidth, canvas.clientHeight)) / 2;
    if (pans) this.look({ ...camera, pan: plus(camera.pan, [across, -down], 1 / radius) });
    else this.look({ ...camera, yaw: camera.yaw + across / 120, pitch: camera.pitch + down / 120 });
  }

  followPointers() {
    const { canvas } = this;
    /** @type {Map<number, PointerEvent>} */
    const held = new Map();
    canvas.addEventListener("pointerdown", (event) => {
      // The right button opens the menu that saves the image.
      if (event.button > 1) return;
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
        this.zoom(after / before);
      }
      this.drag((event.x - last.x) / held.size, (event.y - last.y) / held.size, Boolean(other) || event.shiftKey || event.buttons > 1);
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 20 : 600)));
    }, { passive: false });
  }

  /** Returns the buttons. */
  followKeysAndButtons() {
    /** @type {[keys: string[], text: string, name: string, act: () => void][]} */
    const actions = [
      [["f", "F"], "Front", "Front", () => this.look(FRONT)],
      [["0", "Home"], "Reset", "Reset", () => this.look(HOME)],
      [["-"], "−", "Zoom out", () => this.zoom(1 / 1.2)],
      [["+", "="], "+", "Zoom in", () => this.zoom(1.2)],
    ];
    this.canvas.addEventListener("keydown", (event) => {
      const [arrow, action] = [ARROWS[event.key], actions.find(([keys]) => keys.includes(event.key))];
      if (!(arrow || action) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (arrow) this.drag(18 * arrow[0], 18 * arrow[1], event.shiftKey);
      action?.[3]();
    });
    return actions.map(([, text, ariaLabel, act]) => Object.assign(makeButton(act, text), { ariaLabel }));
  }
}
