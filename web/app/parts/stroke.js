// A stroke on a board, which shows at once and is made when the pointer lifts.

import { useSignal } from "@preact/signals";

/**
 * @template Tool
 * @param {(index: number) => Tool} toolFor What a stroke that begins there does.
 * @param {(tool: Tool, indices: number[]) => unknown} make
 */
export function useStroke(toolFor, make) {
  const stroke = useSignal(/** @type {{ tool: Tool, indices: number[] } | null} */ (null));
  const shown = stroke.value;
  return {
    /** @param {number} index */
    toolAt: (index) => (shown?.indices.includes(index) ? shown.tool : undefined),
    handlers: {
      /** @param {number} index */
      press: (index) => (stroke.value = { tool: toolFor(index), indices: [index] }),
      /** @param {number} index @param {boolean} isHeld */
      enter: (index, isHeld) => isHeld && stroke.value && (stroke.value = { ...stroke.value, indices: [...stroke.value.indices, index] }),
      release: async () => {
        const made = stroke.value;
        if (made) await make(made.tool, made.indices);
        if (stroke.value === made) stroke.value = null;
      },
    },
  };
}
