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
  /** @param {Track} track */
  constructor(track) {
    this.track = track;
    this.position = 0;
    this.request = 0;
    this.slider = find("position", HTMLInputElement);
    Object.assign(this.slider, { max: track.last, step: track.stops ? "any" : 1 });
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    part("previous").addEventListener("click", () => this.step(-1));
    part("next").addEventListener("click", () => this.step(1));
    part("play").addEventListener("click", () => this.toggle());
    for (const id of ["position", "previous", "play", "next"]) part(id).toggleAttribute("disabled", !track.last);
    part("view").addEventListener("keydown", (event) => {
      const button = { " ": "play", PageUp: "previous", PageDown: "next" }[event.key];
      if (!button || !part(button).offsetParent) return;
      event.preventDefault();
      part(button).click();
    });
    this.go(0);
  }

  /** @param {number} position */
  go(position) {
    this.position = clamp(position, 0, this.track.last);
    this.slider.valueAsNumber = this.position;
    const text = this.track.show(this.position);
    if (part("status").textContent !== text) part("status").textContent = text;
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
    part("play").textContent = "Play";
    part("status").setAttribute("aria-live", "polite");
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
    part("play").textContent = "Pause";
    // A screen reader could not keep up.
    part("status").setAttribute("aria-live", "off");
    tick();
  }
}
