import { savedValue } from "../../browser-storage.js";

/** A cell's side, in CSS pixels. */
export const [SMALLEST_CELL, LARGEST_CELL] = [16, 64];

export const preferences = {
  questionMarks: savedValue("questionMarks", true),
  clickChords: savedValue("clickChords", true),
  opensOn: savedValue("opensOn", /** @type {"release" | "press"} */ ("release")),
  longPressMs: savedValue("longPressMs", 350),
  /** 0 lets each board fit the screen. */
  cellSize: savedValue("cell", 0),
  classic: savedValue("classic", false),
  flagMode: savedValue("flagMode", false),
  /** The cell size that each size of board was last zoomed to, the latest last. */
  zooms: savedValue("zooms", /** @type {[board: string, size: number][]} */ ([])),
};
