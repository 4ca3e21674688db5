import "./mines.css";
import "./classic.css";
import { h, mount, part } from "../../draw/dom.js";
import { effect, signal, watch } from "../../draw/signal.js";
import { announce } from "../../feedback.js";
import { textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { freezeOverlay, takeFocus } from "../board.js";
import { canMark, MINE, OPENING, WRONG_FLAG } from "./faces.js";
import { cellGrid } from "./grid.js";
import { explainHint, light, pointedAt } from "./hint.js";
import { intentsOn } from "./intents.js";
import { listenToKeys } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { listenToPinch } from "./pinch.js";
import { facesOf } from "./predict.js";
import { preferences } from "./preferences.js";
import { fullReview } from "./review.js";
import { listenToTouch } from "./touch.js";
import { zoomOf } from "./zoom.js";

const t = textOf("mines");

/** @typedef {import("./hint.js").Lit} Lit */

function helpText() {
  const flagging = preferences.flagMode.get();
  if (matchMedia("(pointer: coarse)").matches) return t(flagging ? "mines.help.touch.flagging" : "mines.help.touch");
  if (flagging) return t("mines.help.mouse.flagging");
  return t(preferences.clickChords.get() ? "mines.help.mouse" : "mines.help.mouse.classic");
}

/** An opening of this many cells ripples. A chord opens fewer, and comes too often. */
const LEAST_RIPPLE = 8;

/** @param {string} faces */
const unmarked = (faces) => faces.replace(/[F?]/g, "#");

/** @type {Part<Picture<wire.MinesView, wire.MinesSolution, wire.MinesReview> & { controls: Controls, lit?: Lit }>} */
export const minesBoard = part((props) => {
  const grid = cellGrid(props().view);
  const asked = signal(/** @type {wire.Hint | undefined} */ (undefined));
  const held = signal(/** @type {{ cell: number, face: string } | undefined} */ (undefined));
  const heatWanted = signal(false);
  /** @type {string[]} */
  let faces = [];
  /** @type {HTMLElement | undefined} */
  let hintButton;

  /** The cell of the player's latest move. */
  let clicked = -1;

  /** Tells a screen reader what a move did, and has an opening ripple. @param {string[]} before */
  function tell(before) {
    const changed = [];
    for (let cell = 0; cell < faces.length; cell++)
      if (faces[cell] !== before[cell] && faces[cell] !== OPENING) changed.push(cell);
    if (changed.length > 1) announce(t("mines.opened", { count: changed.length }));
    else if (changed.length > 0) announce(tOr(`mines.face.${faces[changed[0]]}`, faces[changed[0]]));
    // A teammate's opening is elsewhere.
    if (changed.length >= LEAST_RIPPLE && changed.includes(clicked)) grid.ripple(clicked, changed);
  }

  /** The position that the latest hint was given for. */
  let askedAt = "";

  /** A proof holds until its cell is opened. Odds hold only until any cell is, which a teammate may do. */
  function hint() {
    const [{ mine, view }, given] = [props(), asked.get()];
    if (!mine || !given || !canMark(view.faces[pointedAt(given) ?? -1] ?? "#")) return undefined;
    return given.kind === "safe" || unmarked(view.faces) === askedAt ? given : undefined;
  }

  /** The one explanation that the board gives just now. Its note and its lights are never taken apart. @returns {Lit} */
  function explanation() {
    const [{ view, review }, given] = [props(), hint()];
    /** @type {Lit} */
    const lit = props().lit ?? {};
    const explains = review && fullReview.get();
    const loss = explains?.lossOf(review);
    if (given) return explainHint(given, view);
    if (!explains || !loss) return lit;
    if (heatWanted.get())
      return { ...explains.explainLoss(loss, true), faces: unmarked(loss.faces), chances: loss.probability };
    return lit.faces ? lit : { click: lit.click, ...explains.explainLoss(loss, !loss.wentOn) };
  }

  async function askHint() {
    const given = await props().controls.hint?.();
    askedAt = unmarked(props().view.faces);
    asked.set(given);
    grid.el.focus({ preventScroll: true });
    cursor.moveTo(pointedAt(asked.get()) ?? cursor.at());
  }

  const intents = intentsOn({
    picture: props,
    preferences,
    faces: () => faces,
    showPressed: (cells) => grid.light("pressed", cells),
    showMark: held.set,
    move(move) {
      const hint = asked.get();
      const proved = hint?.kind === "safe" && (hint.because.length > 0 || hint.usesTotal);
      if (!proved && move.action !== "mark") asked.set(undefined); // the odds are about to change
      clicked = move.cell;
      props().controls.move(move);
    },
  });
  const frame = mount(() =>
    h(
      "div",
      { class: "frame", dir: "ltr" },
      h("div", { class: "edges" }, h("div", { class: "scroller" }, grid.el)),
      h("div", { class: "sensor" }),
    ),
  );
  const { open, mark } = intents;
  const cursor = listenToKeys(grid, props().view, {
    enter: open,
    " ": open,
    f: mark,
    "-": () => zoom.step(-1),
    "+": () => zoom.step(1),
    "=": () => zoom.step(1),
    h: () => hintButton?.isConnected && hintButton.click(),
  });
  /** @type {import("./zoom.js").Zoom} */
  const zoom = zoomOf(frame, props().view, () => props().mine, cursor.at());
  listenToMouse(frame, intents);
  listenToTouch(grid.el, intents);
  listenToPinch(frame, zoom);

  let { round } = props();
  effect(() => {
    const picture = props();
    const [isNext, lit] = [picture.round !== round, explanation()];
    const before = isNext ? [] : faces;
    round = picture.round;
    faces = lit.faces ? [...lit.faces] : facesOf(picture);
    for (const cell of lit.mines ?? []) if (faces[cell] !== "*") faces[cell] = MINE;
    if (lit.faces && lit.blamed !== undefined) faces[lit.blamed] = WRONG_FLAG;
    const coming = held.get();
    grid.draw(coming ? faces.map((face, cell) => (cell === coming.cell && canMark(face) ? coming.face : face)) : faces);
    if (picture.mine && before.length > 0) tell(before);
    grid.heat(lit.chances);
    light(grid, lit);
    if (isNext) beginAgain(picture.view);
  });
  watch(
    () => props().mine && `${props().round}`,
    (mine) => mine && takeFocus(grid.el),
  );

  /** Leaves nothing of the last round on a board that is kept for the next. @param {wire.MinesView} view */
  function beginAgain(view) {
    asked.set(undefined);
    heatWanted.set(false);
    cursor.begin(view.faces);
    zoom.centre(cursor.at());
  }

  return () => {
    const { mine, review, frozenUntil, controls } = props();
    const [loss, told, flagging] = [review?.loss?.proof && review.loss, explanation().note, preferences.flagMode.get()];
    const flip = (/** @type {Signal<boolean>} */ on) => () => on.set(!on.get());
    return h(
      "div",
      { class: `stage mines${preferences.classic.get() ? " classic" : ""}${mine && flagging ? " flagging" : ""}` },
      h("div", { class: "board" }, frame, freezeOverlay({ until: frozenUntil })),
      h(
        "div",
        { class: "tools" },
        mine && button(t("mines.flagMode"), flip(preferences.flagMode), { icon: "flag", pressed: flagging }),
        mine && controls.hint && button(t("mines.hint"), askHint, { icon: "bulb", ref: (el) => (hintButton = el) }),
        loss?.probability && button(t("review.heat"), flip(heatWanted), { icon: "grid", pressed: heatWanted.get() }),
        button(t("mines.zoomOut"), () => zoom.step(-1), { icon: "minus", kind: "bare", disabled: !zoom.canStep(-1) }),
        button(t("mines.zoomIn"), () => zoom.step(1), { icon: "plus", kind: "bare", disabled: !zoom.canStep(1) }),
      ),
      h("p", { class: told ? "note telling" : "note", role: "status" }, told ?? (mine && helpText())),
      h("p", { id: "board-help", class: "unseen" }, mine && t("mines.help.keys")),
    );
  };
});
