import "./mines.css";
import "./classic.css";
import { h, mount, part } from "../../draw/dom.js";
import { effect, signal, watch } from "../../draw/signal.js";
import { announce } from "../../feedback.js";
import { textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { ice, takeFocus } from "../board.js";
import { canMark, OPENING } from "./faces.js";
import { facesOf } from "./foresee.js";
import { cellGrid } from "./grid.js";
import { hintText, lightHint, pointedAt } from "./hint.js";
import { intentsOn } from "./intents.js";
import { listenToKeys } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { listenToPinch } from "./pinch.js";
import { preferences } from "./preferences.js";
import { lossText } from "./review.js";
import { listenToTouch } from "./touch.js";
import { zoomOf } from "./zoom.js";

const t = textOf("mines");

function helpText() {
  const flagging = preferences.flagMode.get();
  if (matchMedia("(pointer: coarse)").matches) return t(flagging ? "mines.help.touch.flagging" : "mines.help.touch");
  if (flagging) return t("mines.help.mouse.flagging");
  return t(preferences.clickChords.get() ? "mines.help.mouse" : "mines.help.mouse.classic");
}

/**
 * Tells a screen reader what a move did.
 *
 * @param {string[]} before
 * @param {string[]} faces
 */
function tell(before, faces) {
  const changed = faces.filter((face, cell) => face !== before[cell] && face !== OPENING);
  if (changed.length > 1) announce(t("mines.opened", { count: changed.length }));
  else if (changed.length > 0) announce(tOr(`mines.face.${changed[0]}`, changed[0]));
}

/** @type {Part<Picture<wire.MinesView, wire.MinesSolution, wire.MinesReview> & { controls: Controls }>} */
export const minesBoard = part((props) => {
  const grid = cellGrid(props().view);
  const asked = signal(/** @type {wire.Hint | undefined} */ (undefined));
  const held = signal(/** @type {{ cell: number, face: string } | undefined} */ (undefined));
  const heatWanted = signal(false);
  /** @type {string[]} */
  let faces = [];
  /** @type {HTMLElement | undefined} */
  let hintButton;

  /** A hint holds until its cell is opened. */
  function hint() {
    const [{ mine, view }, cell] = [props(), pointedAt(asked.get())];
    return mine && canMark(view.faces[cell ?? -1] ?? "#") ? asked.get() : undefined;
  }

  async function askHint() {
    asked.set(await props().controls.hint?.());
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

  effect(() => {
    const [picture, before] = [props(), faces];
    const loss = picture.review?.loss;
    const heated = heatWanted.get() && loss?.probability && loss;
    faces = heated ? [...heated.faces.replace(/[F?]/g, "#")] : facesOf(picture);
    const coming = held.get();
    grid.draw(coming ? faces.map((face, cell) => (cell === coming.cell && canMark(face) ? coming.face : face)) : faces);
    if (picture.mine && before.length > 0) tell(before, faces);
    grid.heat(heated ? heated.probability : picture.lit?.chances);
    grid.light("fatal", heated ? [heated.cell] : []);
    const click = picture.lit?.click;
    for (const action of ["reveal", "mark", "chord"]) {
      grid.light(`did-${action}`, click?.action === action && grid.cells[click.cell] ? [click.cell] : []);
    }
    lightHint(grid, hint() ?? loss?.hint ?? picture.lit?.hint);
  });
  watch(
    () => props().mine,
    (mine) => mine && takeFocus(grid.el),
  );

  return () => {
    const { mine, review, frozenUntil, controls } = props();
    const [loss, lit, flagging] = [review?.loss, hint(), preferences.flagMode.get()];
    const told = (lit && hintText(lit)) ?? (loss && lossText(loss)) ?? props().lit?.note;
    const flip = (/** @type {Signal<boolean>} */ on) => () => on.set(!on.get());
    return h(
      "div",
      { class: `stage mines${preferences.classic.get() ? " classic" : ""}${mine && flagging ? " flagging" : ""}` },
      h("div", { class: "board" }, frame, ice({ until: frozenUntil })),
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
