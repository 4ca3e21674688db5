import { every, h, listen, part } from "../../draw/dom.js";
import { observable } from "../../draw/signal.js";
import { shortcutOf } from "../../keys.js";
import { prefersStillness } from "../../motion.js";
import { textOf, timeText } from "../../text.js";
import { button } from "../../ui/controls.js";
import { menu } from "../../ui/menu.js";

const t = textOf("records");

const SPEEDS = [0.5, 1, 2, 4, 8];
const FRAME_MS = 100;

/**
 * Play, pause, stepping, scrubbing and speed. `at` is the position, in a replay of that length.
 * It does not move by itself while the replay is `waiting` for its moves.
 *
 * @type {Part<{ at: Signal<number>, length: number, moves: wire.TimedMove[], paused: boolean, waiting?: boolean }>}
 */
export const replayControls = part((props) => {
  const { at, length, paused } = props();
  const now = observable({ speed: 1, playing: !paused && !prefersStillness() });

  /**
   * @param {number} to
   * @param {boolean} play
   */
  function seek(to, play) {
    at.set(Math.min(to, length));
    now.playing = play && to < length;
  }

  /** Goes to the next move of those in view, or to the one before. @param {1 | -1} way */
  function step(way) {
    const beyond = props().moves.flatMap((move) => ((move.at - at.get()) * way > 0 ? move.at : []));
    seek(
      beyond.reduce((a, b) => (way * a < way * b ? a : b), way > 0 ? length : 0),
      false,
    );
  }

  const toggle = () => seek(at.get() < length ? at.get() : 0, !now.playing);

  // The keys work anywhere on the page, but in a control that has its own use for them.
  listen(window, "keydown", (event) => {
    const [key, { target }] = [shortcutOf(event), event];
    const isIn = (/** @type {string} */ controls) => target instanceof Element && target.closest(controls);
    if (isIn("dialog, select, [role=grid], input:not([type=range])")) return;
    if (key === "arrowright" || key === "arrowleft") step(key === "arrowright" ? 1 : -1);
    else if (key === " " && !isIn("a, button, summary")) toggle();
    else return;
    event.preventDefault();
  });

  let last = performance.now();
  every(FRAME_MS, () => {
    // A tab in the background gets few frames, and does not skip ahead for it.
    if (now.playing && !props().waiting) seek(at.get() + Math.min(performance.now() - last, 250) * now.speed, true);
    last = performance.now();
  });

  return () => {
    const [{ playing, speed }, time] = [now, timeText(at.get(), 1)];
    return h(
      "div",
      { class: "transport" },
      button(t(playing ? "replay.pause" : "replay.play"), toggle, {
        icon: playing ? "pause" : "play",
        kind: "bare primary",
      }),
      h(
        "span",
        { class: "stepping", dir: "ltr" },
        button(t("replay.back"), () => step(-1), { icon: "back", kind: "bare" }),
        button(t("replay.forward"), () => step(1), { icon: "forward", kind: "bare" }),
      ),
      h("input", {
        type: "range",
        dir: "ltr",
        min: 0,
        max: length,
        step: "any",
        value: at.get(),
        "aria-label": t("replay.position"),
        "aria-valuetext": time,
        oninput: ({ target }) => seek(target.valueAsNumber > length - 1 ? length : target.valueAsNumber, false),
      }),
      h("span", { class: "gauge", role: "timer" }, time),
      menu(
        t("replay.speed"),
        SPEEDS.map((value) => [value, t("replay.times", { speed: value })]),
        speed,
        (value) => (now.speed = value),
      ),
    );
  };
});
