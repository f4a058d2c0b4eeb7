// A button that chooses files.

/** @param {{ take: (files: File[]) => unknown, accept?: string, style?: string, children: import("preact").ComponentChildren }} props */
export function FileButton({ take, accept, style = "", children }) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const chosen = ({ currentTarget: input }) => {
    take([...(input.files ?? [])]);
    input.value = "";
  };
  return <label class={`button ${style}`}>{children}<input class="unseen" type="file" multiple accept={accept} onChange={chosen} /></label>;
}
