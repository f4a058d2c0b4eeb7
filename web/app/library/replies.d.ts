// What `web/src` takes and gives.

import type { Colour } from "../../../src/view/page/js/dom.js";
import type { Outline } from "../../../src/view/page/js/layers.js";
import type { Solids } from "../../../src/view/page/js/pieces.js";

export type Cell = number[];
export type Kind = "puzzle" | "map" | "life" | "paint";
export type Source = { name: string; text: string; problem: number; isApart?: boolean };
export type Placed = { piece: string; cells: Cell[] };
export type Fault = { message: string; remedy: string; place?: { line: number; column: number } | null };
export type Progress = { nodes: number; value: string | null; bound: string | null };
export type Figures = { figures: [name: string, value: string][]; claims: string[] };
export type Task = "find" | "list" | "count" | "apart" | { optimize: string };

export type Site = { cell: Cell; isOptional: boolean; given: number | null; name: string | null; dot: Colour | null };
export type Piece = { name: string; tag: string; colour: Colour; least: number; most: number | null; cells: Cell[]; dots: (Colour | null)[] };
export type Board = { grid: string; isFlat: boolean; hasMarks: boolean; targetColour: Colour; optionalColour: Colour; target: Site[]; pieces: Piece[]; targetCanvas: Outline[]; pieceCanvas: Outline[] };
export type Abilities = { description: string | null; warnings: Fault[]; hasSlides: boolean; objectives: string[]; exports: string[] };
export type Description = { board: Board | null; converted: string | null; labels: (string | null)[]; error: Fault | null; puzzle: Abilities | null };

export type Reason = { cell?: Cell; piece?: string; weights?: { cell?: Cell; item?: string; weight: number }[] };
export type Finding = Figures & {
  headline: string;
  notes: string[];
  reports: { placements?: Placed[] }[];
  drawings: string[];
  reason: Reason | null;
  explanation: string | null;
};
export type Hint = { status: "place"; placement: Placed } | { status: "take-back"; take_back: Placed[] } | { status: "finished" | "no-solution" };
export type Challenge = { text: string; grade: string };
export type Edit = { edit: string; piece?: number | null; cells?: Cell[]; axis?: number; size?: number[]; copies?: string; set?: string };

/** Each request's fields, and its reply. */
export type Asks = {
  decode: [object, { text: string; warnings: Fault[] }];
  /** It has warnings if the text was converted, and they take the place of those of `decode`. */
  open: [{ name: string; text: string }, { kind: Kind; name: string; text: string; warnings: Fault[] | null }];
  describe: [{ source: Source }, Description];
  edit: [{ text: string; change: Edit }, { text: string }];
  solid: [{ text: string; piece: number | null; placed: Placed[] }, { scene: Solids | null }];
  solve: [{ source: Source; task: Task; isScalar?: boolean }, Finding];
  export: [{ source: Source; format: string; isUnsolved: boolean }, object];
  ways: [{ source: Source }, { ways: Placed[] }];
  hint: [{ source: Source; placed: Placed[] }, Hint];
  challenge: [{ source: Source; seed: number }, Challenge];
  fold: [{ text: string; size: string; format: string }, Figures];
  life: [{ text: string; dimensions: number; cycles: number; format: string }, Figures];
  paint: [{ paper: string }, { names: string[] }];
};

export type Bytes = Uint8Array<ArrayBuffer>;
export type Reply<K extends keyof Asks> = Asks[K][1] & { files: Bytes[]; failure?: Fault };
