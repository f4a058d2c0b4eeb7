// The document: its data, its elements and its theme. Text enters it only as text nodes.

/** @typedef {[number, number, number]} Colour In sRGB, from 0 to 255. */

/**
 * Okabe and Ito's colours, which colour-blind readers can tell apart.
 * @type {Colour[]}
 */
export const PALETTE = [
  [0, 114, 178], [230, 159, 0], [0, 158, 115], [204, 121, 167], [86, 180, 233], [213, 94, 0], [240, 228, 66],
];

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {() => void} press @param {(Node | string)[]} children */
export function makeButton(press, ...children) {
  const button = make("button", ...children);
  button.addEventListener("click", press);
  return button;
}

/** @param {Element} button @param {boolean} isPressed */
export const setPressed = (button, isPressed) => button.setAttribute("aria-pressed", String(isPressed));

/** @param {Colour} colour */
export const css = (colour) => `rgb(${colour.join(" ")})`;

/** What can be read on a colour. @param {Colour} colour @returns {Colour} */
export const inkOn = ([red, green, blue]) => (0.3 * red + 0.59 * green + 0.11 * blue > 120 ? [20, 24, 32] : [255, 255, 255]);

/** @param {string} text @param {Colour} colour */
export function swatch(text, colour) {
  const made = make("span", text);
  made.className = "swatch";
  Object.assign(made.style, { background: css(colour), color: css(inkOn(colour)) });
  return made;
}

/** Sizes and clears a canvas. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function penFor(canvas, width, height) {
  Object.assign(canvas, { width: Math.ceil(width), height: Math.ceil(height) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  return pen;
}

/** A browser may refuse to store, or to note an address. The page works all the same. @template T @param {() => T} use */
export function remember(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Follows the system's theme until the button chooses one. @param {HTMLElement} button @param {(isDark: boolean) => void} [changed] */
export function offerTheme(button, changed) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = remember(() => localStorage.getItem("tenfold-theme"));
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    setPressed(button, document.documentElement.classList.toggle("dark", isDark()));
    changed?.(isDark());
  };
  system.addEventListener("change", apply);
  button.addEventListener("click", () => {
    const theme = (chosen = isDark() ? "light" : "dark");
    remember(() => localStorage.setItem("tenfold-theme", theme));
    apply();
  });
  apply();
}

/** In a frame of the solving page, this one takes its theme from there, and says how tall it is. */
function joinFrame() {
  const { classList } = document.documentElement;
  classList.add("framed");
  addEventListener("message", (event) => event.source === parent && classList.toggle("dark", event.data.isDark));
  new ResizeObserver(() => parent.postMessage({ height: document.body.offsetHeight }, "*")).observe(document.body);
}

/** Sets the title and the theme, and returns the page's data. @returns {unknown} */
export function openPage() {
  const data = JSON.parse(part("data").textContent ?? "");
  document.title = part("title").textContent = data.title || "Tenfold";
  if (window.name === "tenfold-viewer") joinFrame();
  else offerTheme(part("theme"));
  return data;
}
