// The bodies of a scene, with their textures and letters, and the boxes that hide them.

import { inkOn, make, part, penFor, swatch } from "./dom.js";
import { addSquare, noGeometry } from "./renderer.js";

/** @typedef {import("./renderer.js").Renderer} Renderer */
/** @typedef {import("./renderer.js").Geometry & { material: number, letters: number[][][] }} Surface */
/** @typedef {{ name: string, label: string, centres: number[][], surfaces: Surface[] }} Body */
/** @typedef {{ colour: import("./dom.js").Colour, texture: string | null }} Material */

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
    /** @type {Set<string>} */
    this.hidden = new Set();
  }

  /** Bodies with the same name are one piece. @param {() => void} changed */
  list(changed) {
    for (const { name, label, surfaces } of new Map(this.bodies.map((body) => [body.name, body])).values()) {
      const box = Object.assign(make("input"), { type: "checkbox", checked: true });
      box.setAttribute("aria-label", `Show ${name}`);
      box.addEventListener("change", () => {
        this.hidden[box.checked ? "delete" : "add"](name);
        changed();
      });
      const plain = surfaces.map((surface) => this.materials[surface.material]).find((material) => !material.texture);
      const colour = plain?.colour ?? [200, 204, 212];
      part("pieces").append(make("label", box, ...(label ? [swatch(label, colour)] : []), ...(name === label ? [] : [name])));
    }
  }

  /** A body is uploaded when it is first shown. @param {Renderer} renderer @param {number} index */
  items(renderer, index) {
    const body = this.bodies[index];
    return this.hidden.has(body.name) ? [] : (this.built[index] ??= this.build(renderer, body));
  }

  /** @param {Renderer} renderer @param {Body} body */
  build(renderer, body) {
    const letter = renderer.texture(drawLetter(body.label));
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
