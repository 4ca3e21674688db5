import { h, setText } from "../../dom.js";
import { t } from "../../text.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icon.js";
import { around, canMark, canOpen, facesOf, isClue } from "./faces.js";
import { cellGrid } from "./grid.js";
import { listenToKeys, listenToMouse, listenToTouch } from "./input.js";
import { zoom } from "./zoom.js";

/** @type {Record<string, [next: string, same: string]>} */
const MARKS = { "#": ["flag", "none"], F: ["question", "flag"], "?": ["none", "question"] };

/** @param {wire.Hint} hint */
function hintText({ kind, because, usesTotal, exhausted }) {
  if (exhausted) return t("mines.hint.exhausted");
  if (kind === "none") return t("mines.hint.none");
  if (kind === "mine") return t("mines.hint.mine");
  if (usesTotal) return t("mines.hint.total");
  return because.length > 0 ? t("mines.hint.safe", { count: because.length }) : t("mines.hint.first");
}

/** @type {Game<unknown, wire.MinesView, unknown, wire.MinesSolution>["board"]} */
export function minesBoard(view, controls) {
  const grid = cellGrid(view);
  const scroller = h("div", { class: "scroller" }, grid.el);
  const frame = h("div", { class: "frame" }, h("div", { class: "edges" }, scroller));
  const zooming = zoom(frame, scroller, view);
  const left = h("span", { "data-gauge": "mines" });
  const note = h("p", { class: "note", role: "status" });
  const help = t(matchMedia("(pointer: coarse)").matches ? "mines.help.touch" : "mines.help.mouse");

  /** @type {string[]} */
  let faces = [];
  let [mine, live, flagMode] = [false, false, false];
  /** @type {wire.Hint | undefined} */
  let hint;
  const opening = view.faces.indexOf("0");
  let cursor = opening >= 0 ? opening : Math.floor(view.height / 2) * view.width + Math.floor(view.width / 2);

  /**
   * @param {string} action
   * @param {number} cell
   * @param {string} [mark]
   */
  function move(action, cell, mark) {
    if (!live) return;
    if (hint?.kind !== "safe") showHint(undefined);
    controls.move({ action, cell, mark });
  }

  /** @type {import("./input.js").Intents} */
  const intents = {
    press(cell, chord) {
      if (cell < 0 || !live) return grid.light("pressed", []);
      const spread = chord || isClue(faces[cell]) ? around(view, cell) : [];
      const held = flagMode && !chord ? spread : [cell, ...spread];
      grid.light(
        "pressed",
        held.filter((n) => canOpen(faces[n])),
      );
    },
    tap: (cell) => (flagMode && canMark(faces[cell]) ? intents.mark(cell) : intents.open(cell)),
    open: (cell) => (canOpen(faces[cell]) ? move("reveal", cell) : intents.chord(cell)),
    chord(cell) {
      if (isClue(faces[cell]) && around(view, cell).some((n) => canOpen(faces[n]))) move("chord", cell);
    },
    mark(cell) {
      if (!live || !canMark(faces[cell])) return undefined;
      const [next, same] = MARKS[faces[cell]];
      move("mark", cell, next);
      return () => move("mark", cell, same);
    },
  };

  /** @param {number} cell */
  function moveCursor(cell) {
    cursor = cell;
    grid.light("cursor", [cell]);
    grid.el.setAttribute("aria-activedescendant", grid.cells[cell].id);
  }

  /** @param {number} cell */
  function bringIntoView(cell) {
    moveCursor(cell);
    grid.cells[cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {wire.Hint | undefined} next */
  function showHint(next) {
    hint = next;
    grid.light("hinted", hint?.kind === "safe" ? [hint.cell ?? 0] : []);
    grid.light("hinted-mine", hint?.kind === "mine" ? [hint.cell ?? 0] : []);
    grid.light("because", hint?.because ?? []);
    note.classList.toggle("telling", Boolean(hint));
    setText(note, hint ? hintText(hint) : mine ? help : "");
  }

  async function askHint() {
    if (!mine || !controls.hint) return;
    showHint(await controls.hint());
    if (hint?.cell !== undefined) bringIntoView(hint.cell);
  }

  const hintButton = button(t("mines.hint"), askHint, { icon: "bulb" });
  const flagButton = button(
    t("mines.flagMode"),
    () => {
      flagMode = !flagMode;
      flagButton.setAttribute("aria-pressed", String(flagMode));
      frame.classList.toggle("flagging", flagMode);
    },
    { icon: "flag", kind: "switch" },
  );
  flagButton.setAttribute("aria-pressed", "false");

  listenToMouse(grid.el, intents);
  listenToTouch(grid.el, scroller, intents);
  listenToKeys(
    grid.el,
    view,
    {
      at: () => cursor,
      moveTo(cell) {
        grid.el.classList.add("by-keys");
        bringIntoView(cell);
      },
    },
    { ...intents, hint: () => hintButton.click() },
  );
  grid.el.addEventListener("pointerdown", () => grid.el.classList.remove("by-keys"));
  moveCursor(cursor);
  zooming.centre(cursor);

  return {
    el: h(
      "div",
      { class: "mines" },
      frame,
      h("div", { class: "tools" }, flagButton, hintButton, zooming.buttons),
      note,
    ),
    gauge: h("span", { class: "gauge", title: t("mines.left") }, icon("flag"), left),
    draw(picture) {
      faces = facesOf(picture);
      ({ mine, live } = picture);
      grid.draw(faces);
      zooming.setPlaying(mine);
      setText(left, String(view.mines - faces.filter((face) => "F*x".includes(face)).length));
      flagButton.hidden = !mine;
      hintButton.hidden = !mine || !controls.hint;
      const stale = !mine || (hint?.cell !== undefined && !canMark(faces[hint.cell]));
      showHint(stale ? undefined : hint);
    },
  };
}
