import { t, tOr } from "../../text.js";
import { minesBoard } from "./board.js";
import { minesFields } from "./fields.js";
import { minesThumbnail } from "./thumbnail.js";

/** @type {Game<wire.MinesOptions, wire.MinesView, wire.MinesChange, wire.MinesSolution>} */
export const mines = {
  name: "mines",
  hasHints: true,
  defaults: { level: "beginner" },
  fields: minesFields,
  board: minesBoard,
  thumbnail: minesThumbnail,

  describe({ level = "", width = 0, height = 0, mines = 0 }) {
    return level === "custom" ? t("mines.size", { width, height, count: mines }) : tOr(`mines.level.${level}`, level);
  },

  describeCategory(category) {
    const [width, height, count] = category.split("x").map(Number);
    return mines.describe(width ? { level: "custom", width, height, mines: count } : { level: category });
  },

  apply(view, change) {
    const faces = [...view.faces];
    change.cells.forEach((cell, i) => {
      faces[cell] = change.faces[i];
    });
    return { ...view, faces: faces.join("") };
  },

  explainMine: () => t("mines.hit"),
};
