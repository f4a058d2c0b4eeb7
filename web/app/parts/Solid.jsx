// A shape of the model in the pages' solid view.

import { useEffect, useRef } from "preact/hooks";
import { Pieces } from "../../../src/view/page/js/pieces.js";
import { Stage } from "../../../src/view/page/js/stage.js";
import { still } from "../../../src/view/page/js/timeline.js";
import { reader } from "../state.js";

/** @import { Solids } from "../../../src/view/page/js/pieces.js" */

/** So that one cell does not fill the view. */
const LEAST_RADIUS = 2;

/** @param {HTMLElement} section */
function viewIn(section) {
  let [pieces, moment] = [new Pieces([], [], []), still([], [])];
  const stage = new Stage(section, (renderer) => ({
    items: pieces.items(renderer, moment.placed),
    ball: { ...moment.ball, radius: Math.max(LEAST_RADIUS, moment.ball.radius) },
  }));
  return {
    /** @param {Solids | null} scene */
    show(scene) {
      for (const item of pieces.built.flat()) stage.renderer?.release(item);
      pieces = new Pieces(scene?.bodies ?? [], scene?.materials ?? [], []);
      moment = still(pieces.bodies, scene?.frames[0].placed ?? []);
      stage.redraw();
    },
    // A browser keeps only so many contexts.
    close: () => stage.renderer?.gl.getExtension("WEBGL_lose_context")?.loseContext(),
  };
}

/** @param {import("../library/replies.js").Asks["solid"][0]} props */
export function Solid({ text, piece, placed }) {
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const view = useRef(/** @type {ReturnType<typeof viewIn> | null} */ (null));
  useEffect(() => {
    view.current = section.current && viewIn(section.current);
    return view.current?.close;
  }, []);
  useEffect(() => {
    // A fault of the text is told beside the text.
    reader.ask("solid", { text, piece, placed }).then(({ scene }) => view.current?.show(scene), () => {});
  }, [text, piece, JSON.stringify(placed)]);
  return <section ref={section} class="stage solid" />;
}
