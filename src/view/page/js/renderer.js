// Meshes and textures on WebGL 2.

import { FRAGMENT_SHADER, VERTEX_SHADER } from "./shaders.js";

/** @typedef {{ positions: number[], normals: number[], uvs: number[], triangles: number[] }} Geometry */
/** @typedef {{ layout: WebGLVertexArrayObject, buffers: WebGLBuffer[], count: number }} Mesh */
/** @typedef {{ yaw: number, pitch: number, zoom: number, pan: number[] }} Camera It is panned in radii of the ball. */
/**
 * @typedef {object} Item
 * @property {Mesh} mesh
 * @property {import("./dom.js").Colour} colour Also that of a texture's back.
 * @property {WebGLTexture} [texture]
 * @property {number[]} [rotation]
 * @property {number[]} [shift]
 * @property {boolean} [isLetter] Each square of the mesh is a point, which the shader spreads out.
 */

/** The share of the view that the ball takes. */
export const FILLED = 0.88;

/** @returns {Geometry} */
export const noGeometry = () => ({ positions: [], normals: [], uvs: [], triangles: [] });

/** The corners of a square, anticlockwise from its top left, as across and down. */
export const SQUARE = [[0, 0], [0, 1], [1, 1], [1, 0]];

/** @param {Geometry} geometry @param {number[][]} corners @param {number[]} normal @param {number[][]} uvs */
export function addSquare(geometry, corners, normal, uvs = SQUARE) {
  const first = geometry.positions.length / 3;
  geometry.positions.push(...corners.flat());
  geometry.normals.push(...normal, ...normal, ...normal, ...normal);
  geometry.uvs.push(...uvs.flat());
  geometry.triangles.push(first, first + 1, first + 2, first, first + 2, first + 3);
}

export class Renderer {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = gl.createProgram();
    [VERTEX_SHADER, FRAGMENT_SHADER].forEach((source, index) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    });
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(this.program) ?? "");
    gl.useProgram(this.program);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(-1, -2);
    /** @type {Record<string, WebGLUniformLocation | null>} */
    this.uniforms = {};
    this.blank = this.texture(new ImageData(1, 1));
  }

  /** @param {Geometry} geometry @param {Mesh} [reused] @returns {Mesh} */
  mesh({ positions, normals, uvs, triangles }, reused) {
    const { gl } = this;
    const { layout, buffers } = reused ?? { layout: gl.createVertexArray(), buffers: [0, 1, 2, 3].map(() => gl.createBuffer()) };
    gl.bindVertexArray(layout);
    [positions, normals, uvs].forEach((values, slot) => {
      if (!values.length) return;
      gl.bindBuffer(gl.ARRAY_BUFFER, buffers[slot]);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(slot);
      gl.vertexAttribPointer(slot, slot === 2 ? 2 : 3, gl.FLOAT, false, 0, 0);
    });
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[3]);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(triangles), gl.STATIC_DRAW);
    return { layout, buffers, count: triangles.length };
  }

  /** @param {TexImageSource} source @param {WebGLTexture} [texture] One to reuse. */
  texture(source, texture = this.gl.createTexture()) {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    return texture;
  }

  /** @param {Item} item */
  release({ mesh, texture }) {
    for (const buffer of mesh.buffers) this.gl.deleteBuffer(buffer);
    this.gl.deleteVertexArray(mesh.layout);
    this.gl.deleteTexture(texture ?? null);
  }

  /** @param {Item[]} items @param {import("./space.js").Ball} ball @param {Camera} camera */
  draw(items, ball, { yaw, pitch, zoom, pan }) {
    const { gl } = this;
    /** @param {string} name */
    const uniform = (name) => (this.uniforms[name] ??= gl.getUniformLocation(this.program, name));
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const span = FILLED * zoom * Math.min(width, height);
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniform4fv(uniform("ball"), [...ball.centre, ball.radius]);
    gl.uniform2f(uniform("angles"), yaw, pitch);
    gl.uniform2fv(uniform("pan"), pan);
    gl.uniform2f(uniform("lens"), span / width, span / height);
    // Letters are blended over the solids, so they come last.
    for (const isLetter of [false, true]) {
      gl.uniform1i(uniform("isLetter"), Number(isLetter));
      gl.depthMask(!isLetter);
      gl[isLetter ? "enable" : "disable"](gl.POLYGON_OFFSET_FILL);
      for (const item of items.filter((each) => each.mesh.count && Boolean(each.isLetter) === isLetter)) {
        gl.uniform4fv(uniform("rotation"), item.rotation ?? [0, 0, 0, 1]);
        gl.uniform3fv(uniform("shift"), item.shift ?? [0, 0, 0]);
        gl.uniform3fv(uniform("colour"), item.colour.map((level) => level / 255));
        gl.uniform1i(uniform("isTextured"), Number(Boolean(item.texture)));
        gl.bindTexture(gl.TEXTURE_2D, item.texture ?? this.blank);
        gl.bindVertexArray(item.mesh.layout);
        gl.drawElements(gl.TRIANGLES, item.mesh.count, gl.UNSIGNED_INT, 0);
      }
    }
  }
}
