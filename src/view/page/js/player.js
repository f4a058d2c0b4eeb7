// Plays, pauses, steps and scrubs through solutions, cycles, a walk or an animation.

import { find, part } from "./dom.js";
import { clamp } from "./space.js";

/**
 * @typedef {object} Track
 * @property {number} last The greatest position.
 * @property {number} rate Positions a second.
 * @property {number[]} [stops] Where Back and Next lead, if positions are continuous and not whole numbers.
 * @property {(position: number) => string} show Draws a position and describes it.
 */

export class Player {
  /** @param {Track} track @param {string} prefix Of the ids of its controls. The keys work the player that has none. */
  constructor(track, prefix = "") {
    this.track = track;
    this.position = 0;
    this.request = 0;
    /** @param {string} id */
    this.part = (id) => part(prefix + id);
    this.label = this.part("play").textContent;
    this.slider = find(`${prefix}position`, HTMLInputElement);
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.part("previous").addEventListener("click", () => this.step(-1));
    this.part("next").addEventListener("click", () => this.step(1));
    this.part("play").addEventListener("click", () => this.toggle());
    part("stage").addEventListener("keydown", (event) => {
      const button = { " ": "play", PageUp: "previous", PageDown: "next" }[event.key];
      if (prefix || !button || event.target !== part("view") || !part(button).offsetParent) return;
      event.preventDefault();
      part(button).click();
    });
    this.load(track);
  }

  /** @param {Track} track */
  load(track) {
    this.track = track;
    Object.assign(this.slider, { max: track.last, step: track.stops ? "any" : 1 });
    for (const id of ["position", "previous", "play", "next"]) this.part(id).toggleAttribute("disabled", !track.last);
    this.jump(0);
  }

  /** @param {number} position */
  go(position) {
    this.position = clamp(position, 0, this.track.last);
    this.slider.valueAsNumber = this.position;
    const text = this.track.show(this.position);
    if (this.part("status").textContent !== text) this.part("status").textContent = text;
    this.slider.setAttribute("aria-valuetext", text);
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.go(position);
  }

  /** @param {1 | -1} way */
  step(way) {
    const { position, track: { stops, last } } = this;
    if (!stops) this.jump(position + way);
    else if (way > 0) this.jump(stops.find((stop) => stop > position) ?? last);
    else this.jump(stops.findLast((stop) => stop < position) ?? 0);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.part("play").textContent = this.label;
    this.part("status").setAttribute("aria-live", "polite");
  }

  toggle() {
    if (this.request) return this.pause();
    const { last, rate, stops } = this.track;
    const [from, began] = [this.position < last ? this.position : 0, performance.now()];
    const tick = () => {
      const exact = from + (rate * (performance.now() - began)) / 1000;
      const position = stops ? exact : Math.floor(exact);
      if (position >= last) return this.jump(last);
      if (position !== this.position) this.go(position);
      this.request = requestAnimationFrame(tick);
    };
    this.part("play").textContent = "Pause";
    // A screen reader could not keep up.
    this.part("status").setAttribute("aria-live", "off");
    tick();
  }
}
