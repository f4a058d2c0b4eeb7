// The bodies of a scene, with their textures and letters, and the boxes that hide them.

import { inkOn, make, penFor, swatch } from "./dom.js";
import { addSquare, noGeometry } from "./renderer.js";
import { between } from "./space.js";

/** @typedef {import("./renderer.js").Renderer} Renderer */
/** @typedef {import("./renderer.js").Geometry & { material: number, letters: number[][][] }} Surface */
/** @typedef {{ name: string, label: string, material: number | null, centres: number[][], surfaces: Surface[] }} Body */
/** @typedef {{ colour: import("./dom.js").Colour, texture: string | null }} Material */
/** @typedef {{ materials: Material[], bodies: Body[], frames: import("./timeline.js").Frame[] }} Solids */
/** @typedef {import("./dom.js").Colour} Colour */
/** @typedef {{ name: string, label: string, number: number, colour: Colour, isShown: boolean }} Copy */

/** How far the copies of a piece go toward white, or below 0 toward black. */
const SHADES = [0, 0.4, -0.3, 0.2, -0.15, 0.6, -0.45];

/** @param {Colour} colour @param {number} copy From 0. */
export function shadeOf(colour, copy) {
  const shade = SHADES[copy % SHADES.length];
  return /** @type {Colour} */ (between(colour, colour.map(() => (shade > 0 ? 255 : 0)), Math.abs(shade)).map(Math.round));
}

/** A picture that cannot be decoded leaves its material's colour. @param {Material} material */
export async function loadPicture({ texture }) {
  if (!texture) return null;
  const image = Object.assign(new Image(), { src: texture });
  return image.decode().then(() => image, () => null);
}

/** @param {string} label */
function drawLetter(label) {
  const pen = penFor(make("canvas"), 128, 128);
  pen.font = "600 92px system-ui, sans-serif";
  pen.fillText(label, 64, 68, 120);
  return pen.canvas;
}

export class Pieces {
  /** @param {Body[]} bodies @param {Material[]} materials @param {(HTMLImageElement | null)[]} pictures */
  constructor(bodies, materials, pictures) {
    this.bodies = bodies;
    this.materials = materials;
    this.pictures = pictures;
    /** @type {(WebGLTexture | undefined)[]} */
    this.textures = [];
    /** @type {import("./renderer.js").Item[][]} */
    this.built = [];
    /** @type {Map<string, Copy[]>} */
    this.known = new Map();
    /** @type {Copy[]} */
    this.listed = [];
  }

  /** The copy that each placement is. Bodies with the same name are one piece. @param {import("./timeline.js").Placed[]} placed */
  copies(placed) {
    const used = this.bodies.map(() => 0);
    return placed.map(([index]) => {
      const [{ name, label, material }, number] = [this.bodies[index], used[index]++];
      const known = this.known.get(name) ?? [];
      this.known.set(name, known);
      const colour = material === null ? /** @type {Colour} */ ([200, 204, 212]) : this.materials[material].colour;
      return (known[number] ??= { name, label, number, colour: shadeOf(colour, number), isShown: true });
    });
  }

  /** A box for each copy. @param {HTMLElement} legend @param {import("./timeline.js").Placed[]} placed @param {() => void} changed */
  list(legend, placed, changed) {
    const copies = [...new Set(this.copies(placed.toSorted((a, b) => a[0] - b[0])))];
    if (copies.length === this.listed.length && copies.every((copy, index) => copy === this.listed[index])) return;
    this.listed = copies;
    legend.replaceChildren(...copies.map((copy, index) => {
      const number = copy.number || copies[index + 1]?.number ? ` ${copy.number + 1}` : "";
      const box = Object.assign(make("input"), { type: "checkbox", checked: copy.isShown, autocomplete: "off", ariaLabel: `Show ${copy.name}${number}` });
      box.addEventListener("change", () => {
        copy.isShown = box.checked;
        changed();
      });
      return make("label", box, swatch(copy.label, copy.colour), (copy.name === copy.label ? "" : copy.name) + number);
    }));
  }

  /** A body is uploaded when it is first shown. @param {Renderer} renderer @param {import("./timeline.js").Placed[]} placed */
  items(renderer, placed) {
    return this.copies(placed).flatMap((copy, position) => {
      const [index, rotation, shift] = placed[position];
      const { material } = this.bodies[index];
      const own = material === null ? null : this.materials[material].colour;
      const items = copy.isShown ? (this.built[index] ??= this.build(renderer, this.bodies[index])) : [];
      return items.map((item) => ({ ...item, rotation, shift, colour: item.colour === own ? copy.colour : item.colour }));
    });
  }

  /** @param {Renderer} renderer @param {Body} body */
  build(renderer, body) {
    const letter = body.surfaces.some((surface) => surface.letters.length) ? renderer.texture(drawLetter(body.label)) : undefined;
    return body.surfaces.flatMap((surface) => {
      const [{ colour }, picture] = [this.materials[surface.material], this.pictures[surface.material]];
      const texture = picture ? (this.textures[surface.material] ??= renderer.texture(picture)) : undefined;
      const spots = noGeometry();
      for (const [middle, normal] of surface.letters) addSquare(spots, [middle, middle, middle, middle], normal);
      return [
        { mesh: renderer.mesh(surface), colour, texture },
        { mesh: renderer.mesh(spots), colour: inkOn(colour), texture: letter, isLetter: true },
      ];
    });
  }
}
