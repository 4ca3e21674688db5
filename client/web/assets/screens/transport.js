import { every, h, part } from "../draw/dom.js";
import { observable } from "../draw/signal.js";
import { textOf, timeText } from "../text.js";
import { button, choice } from "../ui/controls.js";

const t = textOf("records");

const SPEEDS = [0.5, 1, 2, 4, 8];
const FRAME_MS = 100;

/** Play, pause, scrubbing and speed. `at` is the position, in a replay of that length. @type {Part<{ at: Signal<number>, length: number }>} */
export const transport = part((props) => {
  const { at, length } = props();
  const now = observable({ speed: 1, playing: !matchMedia("(prefers-reduced-motion: reduce)").matches });

  /**
   * @param {number} to
   * @param {boolean} play
   */
  function seek(to, play) {
    at.set(Math.min(to, length));
    now.playing = play && to < length;
  }

  let last = performance.now();
  every(FRAME_MS, () => {
    // A tab in the background gets few frames, and does not skip ahead for it.
    if (now.playing) seek(at.get() + Math.min(performance.now() - last, 250) * now.speed, true);
    last = performance.now();
  });

  return () => {
    const [{ playing, speed }, time] = [now, timeText(at.get(), 1)];
    return h(
      "div",
      { class: "transport" },
      button(t(playing ? "replay.pause" : "replay.play"), () => seek(at.get() < length ? at.get() : 0, !playing), {
        icon: playing ? "pause" : "play",
        kind: "bare primary",
      }),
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
      choice(
        t("replay.speed"),
        SPEEDS.map((value) => [value, t("replay.times", { speed: value })]),
        speed,
        (value) => (now.speed = value),
      ),
    );
  };
});
