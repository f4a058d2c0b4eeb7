// An exported page, in a frame that can reach nothing of this one.

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

export const isDark = signal(false);

/** @param {{ page: Uint8Array }} props */
export function Viewer({ page }) {
  const frame = useRef(/** @type {HTMLIFrameElement | null} */ (null));
  const [height, setHeight] = useState(580);
  const markup = useMemo(() => new TextDecoder().decode(page), [page]);
  const tellTheme = () => frame.current?.contentWindow?.postMessage({ isDark: isDark.peek() }, "*");
  useEffect(() => void tellTheme(), [isDark.value]);
  useLayoutEffect(() => {
    /** @param {MessageEvent} event */
    const fit = (event) => {
      if (event.source !== frame.current?.contentWindow) return;
      setHeight(Number(event.data.height) + 1);
      tellTheme();
    };
    addEventListener("message", fit);
    return () => removeEventListener("message", fit);
  }, []);
  // A new frame for each page adds no step to the browser's history.
  return <iframe key={markup} ref={frame} name="tenfold-viewer" title="Viewer" sandbox="allow-scripts" srcdoc={markup} style={{ height: `${height}px` }} />;
}
