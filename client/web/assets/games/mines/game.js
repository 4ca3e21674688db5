import { t, tOr } from "../../text.js";
import { minesBoard } from "./board.js";
import { minesFields, sizeProblem } from "./fields.js";
import { minesThumbnail } from "./thumbnail.js";

/** @type {Game<wire.MinesOptions, wire.MinesView, wire.MinesChange, wire.MinesSolution, wire.MinesReview>} */
export const mines = {
  name: "mines",
  hasHints: true,
  defaults: { level: "beginner" },
  typed: ["width", "height", "mines"],
  categories: ["", "-noguess"].flatMap((kind) => ["beginner", "intermediate", "expert"].map((level) => level + kind)),
  format: "MBF",
  forRace: (options) => ({
    ...options,
    noGuess: options.level !== "custom" || !sizeProblem({ ...options, noGuess: true }),
  }),
  fields: minesFields,
  board: minesBoard,
  thumbnail: minesThumbnail,

  describe({ level = "", width = 0, height = 0, mines = 0, noGuess }) {
    const size =
      level === "custom" ? t("mines.size", { width, height, count: mines }) : tOr(`mines.level.${level}`, level);
    return noGuess ? `${size} · ${t("mines.noGuess.short")}` : size;
  },

  describeCategory(category) {
    const [level, noGuess] = category.split("-");
    const [width, height, count] = level.split("x").map(Number);
    return mines.describe({ level: width ? "custom" : level, width, height, mines: count, noGuess: Boolean(noGuess) });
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
