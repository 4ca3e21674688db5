import { h, redraw, setText } from "../../dom.js";
import { announce } from "../../feedback.js";
import { t, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icon.js";
import { around, canMark, canOpen, facesOf, isClue, OPENING } from "./faces.js";
import { cellGrid } from "./grid.js";
import { listenToKeys, listenToMouse, listenToTouch } from "./input.js";
import { chanceText, lossText, reviewFigures } from "./review.js";
import { zoom } from "./zoom.js";

/** @type {Record<string, [next: string, same: string]>} */
const MARKS = { "#": ["flag", "none"], F: ["question", "flag"], "?": ["none", "question"] };

/** @param {wire.Hint} hint */
function hintText({ kind, because, usesTotal, exhausted, guess }) {
  if (exhausted) return t("mines.hint.exhausted");
  if (kind !== "safe") return t("mines.hint.guess", { chance: chanceText(guess?.chance ?? 0) });
  if (usesTotal) return t("mines.hint.total");
  return because.length > 0 ? t("mines.hint.safe", { count: because.length }) : t("mines.hint.first");
}

/** The cell that a hint suggests opening, or else the mine that it knows of. @param {wire.Hint | undefined} hint */
const pointedAt = (hint) => hint?.guess?.cell ?? hint?.cell;

/** @type {Game<unknown, wire.MinesView, unknown, wire.MinesSolution, wire.MinesReview>["board"]} */
export function minesBoard(view, controls) {
  const grid = cellGrid(view);
  const scroller = h("div", { class: "scroller" }, grid.el);
  const frame = h("div", { class: "frame", dir: "ltr" }, h("div", { class: "edges" }, scroller));
  const zooming = zoom(frame, scroller, view);
  const left = h("span", { "data-gauge": "mines" });
  const note = h("p", { class: "note", role: "status" });
  const help = t(matchMedia("(pointer: coarse)").matches ? "mines.help.touch" : "mines.help.mouse");

  /** @type {string[]} */
  let faces = [];
  let [mine, live] = [false, false];
  const flagMode = () => controls.switches.has("flag");
  /** @type {Picture<wire.MinesView, wire.MinesSolution, wire.MinesReview>} */
  let shown;
  const figures = h("div");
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
    if (hint?.kind !== "safe" && action !== "mark") hint = undefined; // the odds are about to change
    controls.move({ action, cell, mark });
  }

  /** @type {import("./input.js").Intents} */
  const intents = {
    press(cell, chord) {
      if (cell < 0 || !live) return grid.light("pressed", []);
      const spread = chord || isClue(faces[cell]) ? around(view, cell) : [];
      const held = flagMode() && !chord ? spread : [cell, ...spread];
      grid.light(
        "pressed",
        held.filter((n) => canOpen(faces[n])),
      );
    },
    tap: (cell) => (flagMode() && canMark(faces[cell]) ? intents.mark(cell) : intents.open(cell)),
    open: (cell) => (canOpen(faces[cell]) ? move("reveal", cell) : intents.chord(cell)),
    chord(cell) {
      if (isClue(faces[cell])) move("chord", cell);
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
    draw(shown);
  }

  /** @param {wire.Hint | undefined} lit */
  function light(lit) {
    const only = (/** @type {number | false | undefined} */ cell) => (typeof cell === "number" ? [cell] : []);
    grid.light("hinted", only(lit?.kind === "safe" && lit.cell));
    grid.light("guessed", only(lit?.guess?.cell));
    grid.light("because", lit?.kind === "safe" ? lit.because : []);
  }

  /** Tells a screen reader what a move did. @param {string[]} before */
  function tell(before) {
    const changed = faces.filter((face, cell) => face !== before[cell] && face !== OPENING);
    if (changed.length > 1) announce(t("mines.opened", { count: changed.length }));
    else if (changed.length > 0) announce(tOr(`mines.face.${changed[0]}`, changed[0]));
  }

  /** @param {typeof shown} picture */
  function draw(picture) {
    shown = picture;
    ({ mine, live } = picture);
    const loss = picture.review?.loss;
    const heated = Boolean(loss?.probability) && controls.switches.has("heat");
    const before = faces;
    faces = loss && heated ? [...loss.faces.replace(/[F?]/g, "#")] : facesOf(picture);
    grid.draw(faces);
    if (mine && before.length > 0) tell(before);
    grid.heat(heated ? loss?.probability : undefined);
    grid.light("fatal", loss && heated ? [loss.cell] : []);
    zooming.setPlaying(mine);
    if (!heated) setText(left, String(view.mines - faces.filter((face) => "F*x".includes(face)).length));
    if (!mine || !canMark(faces[pointedAt(hint) ?? -1] ?? "#")) hint = undefined;
    light(hint ?? loss?.hint);
    note.classList.toggle("telling", Boolean(hint ?? loss));
    setText(note, (hint && hintText(hint)) ?? (loss && lossText(loss)) ?? (mine ? help : ""));
    redraw(figures, picture.review?.clicks ?? -1, () => [picture.review && reviewFigures(picture.review)]);
    frame.classList.toggle("flagging", mine && flagMode());
    flagButton.hidden = !mine;
    hintButton.hidden = !mine || !controls.hint;
    heatButton.hidden = !loss?.probability;
  }

  async function askHint() {
    if (!mine || !controls.hint) return;
    showHint(await controls.hint());
    grid.el.focus({ preventScroll: true });
    bringIntoView(pointedAt(hint) ?? cursor);
  }

  /**
   * @param {string} name
   * @param {TextKey} label
   * @param {Parameters<typeof icon>[0]} picture
   */
  function switchButton(name, label, picture) {
    const showState = () => el.setAttribute("aria-pressed", String(controls.switches.has(name)));
    function flip() {
      if (!controls.switches.delete(name)) controls.switches.add(name);
      showState();
      draw(shown);
    }
    /** @type {HTMLElement} */
    const el = button(t(label), flip, { icon: picture });
    showState();
    return el;
  }

  const hintButton = button(t("mines.hint"), askHint, { icon: "bulb" });
  const flagButton = switchButton("flag", "mines.flagMode", "flag");
  const heatButton = switchButton("heat", "review.heat", "grid");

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

  const tools = h("div", { class: "tools" }, flagButton, hintButton, heatButton, zooming.buttons);
  return {
    el: h(
      "div",
      { class: "mines" },
      frame,
      tools,
      note,
      figures,
      h("p", { id: "board-help", class: "unseen" }, t("mines.help.keys")),
    ),
    gauge: h("span", { class: "gauge", title: t("mines.left") }, icon("flag"), left),
    draw,
  };
}
