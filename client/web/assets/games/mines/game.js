import "./preferences.js"; // too small for a chunk of its own
import { lazy } from "../../lazy.js";
import { t, tOr } from "../../text.js";
import { CATEGORIES } from "./constants.js";
import { runFigures } from "./figures.js";
import { wrongField } from "./limits.js";

/** A board as hex text is longer than any room code, and begins with a size and a count. */
const HEX_BOARD = /^\s*([\da-f]{2}[\s,]*){6,}$/i;

/** @type {Record<string, Medals>} */
const MEDALS = { beginner: [60, 25, 10], intermediate: [180, 90, 45], expert: [480, 240, 120] };

const fileOpener = lazy(() => import("./files/open.js"));

/** @type {Game<wire.MinesOptions, wire.MinesView, wire.MinesChange>} */
export const mines = {
  name: "mines",
  hasHints: true,
  sendsAhead: true,
  defaults: { level: "beginner" },
  partyOptions: { level: "beginner", noGuess: true },
  categories: CATEGORIES,
  runFigures,
  files: {
    puzzleFormat: "MBF",
    replayFormat: "EVF",
    isPuzzleText: (text) => HEX_BOARD.test(text),
    open: async (file) => (await fileOpener.load()).openFile(file),
  },
  pages: {
    learn: { module: lazy(() => import("./learn/screen.js")), tab: "learn", title: "learn.title" },
    file: { module: lazy(() => import("./files/screen.js")), tab: "watch", title: "replay.link", delaysReload: true },
  },
  learnCard: lazy(() => import("./learn/path.js")),
  medals: (category) => MEDALS[category.split("-")[0]],
  forRace: (options) => ({
    ...options,
    noGuess: options.level !== "custom" || !wrongField({ ...options, noGuess: true }),
  }),
  fields: lazy(() => import("./fields.js")),
  preferences: lazy(() => import("./preference-fields.js")),
  play: lazy(() => import("./play.js")),

  describe({ level = "", width = 0, height = 0, mines = 0, noGuess, grade }) {
    const size =
      level === "custom" ? t("mines.size", { width, height, count: mines }) : tOr(`mines.level.${level}`, level);
    if (grade) return `${size} · ${tOr(`mines.grade.${grade}`, grade)}`;
    return noGuess ? `${size} · ${t("mines.noGuess.short")}` : size;
  },

  describeCategory(category) {
    const [level, kind] = category.split("-");
    const [width, height, count] = level.split("x").map(Number);
    const grade = kind === "noguess" ? "" : kind;
    return mines.describe({
      level: width ? "custom" : level,
      width,
      height,
      mines: count,
      noGuess: Boolean(kind),
      grade,
    });
  },

  blank: (view) => ({ ...view, faces: "#".repeat(view.faces.length), ahead: undefined }),

  apply(view, change) {
    const faces = [...view.faces];
    change.cells.forEach((cell, i) => {
      faces[cell] = change.faces[i];
    });
    const [had, more] = [view.ahead, change.ahead];
    const ahead = had && more ? { cells: [...had.cells, ...more.cells], faces: had.faces + more.faces } : had;
    return { ...view, faces: faces.join(""), ahead };
  },
};
