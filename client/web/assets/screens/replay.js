import { fetchJSON, siteURL } from "../address.js";
import { h, redraw, setText, slot } from "../dom.js";
import { categoryName } from "../games/games.js";
import { dateText, percentText, t, timeText } from "../text.js";
import { chart } from "../ui/chart.js";
import { button, choice } from "../ui/controls.js";
import { nameOf, nameTag } from "../ui/name.js";
import { failure } from "../ui/pages.js";
import { lanes } from "./lanes.js";
import { keepsakes } from "./share.js";
import { stage } from "./stage.js";
import { timeline } from "./timeline.js";

const SPEEDS = [0.5, 1, 2, 4, 8];

/**
 * @param {wire.Replay} replay
 * @param {number} length
 */
function progressChart({ result, tracks }, length) {
  const series = result.standings.map((standing) => {
    const track = tracks[standing.player];
    /** @type {[number, number][]} */
    const points = [[0, track.progress]];
    for (const { at, progress } of [...track.frames, { at: standing.timeMs, progress: standing.progress }]) {
      points.push([at / length, points[points.length - 1][1]], [at / length, progress]);
    }
    return { points, seat: standing.seat, name: nameOf(standing) };
  });
  const labels = { top: percentText(1), bottom: "0", left: timeText(0, 0), right: timeText(length, 1) };
  return chart(t("replay.chart"), series, labels);
}

/**
 * Play, pause, scrubbing and speed.
 *
 * @param {number} length
 * @param {(at: number) => void} show
 */
function transport(length, show) {
  let [at, speed, playing, last] = [0, 1, !matchMedia("(prefers-reduced-motion: reduce)").matches, performance.now()];
  const range = h("input", {
    type: "range",
    dir: "ltr",
    min: 0,
    max: length,
    step: "any",
    "aria-label": t("replay.position"),
  });
  const [toggle, time] = [h("span"), h("span", { class: "gauge", role: "timer" })];

  /**
   * @param {number} to
   * @param {boolean} play
   */
  function seek(to, play) {
    at = Math.min(to, length);
    playing = play && at < length;
    range.valueAsNumber = at;
    range.setAttribute("aria-valuetext", timeText(at, 1));
    setText(time, timeText(at, 1));
    redraw(toggle, playing, () => [
      button(t(playing ? "replay.pause" : "replay.play"), () => seek(at < length ? at : 0, !playing), {
        icon: playing ? "pause" : "play",
        kind: "bare primary",
        key: "toggle",
      }),
    ]);
    show(at);
  }

  range.addEventListener("input", () => seek(range.valueAsNumber > length - 1 ? length : range.valueAsNumber, false));
  const speeds = choice(
    t("replay.speed"),
    SPEEDS.map((value) => [value, t("replay.times", { speed: value })]),
    speed,
    (value) => {
      speed = value;
    },
  );
  return {
    el: h("div", { class: "transport" }, toggle, range, time, speeds),
    tick() {
      const now = performance.now();
      seek(playing ? at + Math.min(now - last, 250) * speed : at, playing);
      last = now;
    },
  };
}

/**
 * @param {wire.Replay} replay
 * @returns {Part}
 */
function replayPlayer(replay) {
  const { result } = replay;
  const { length, roomAt } = timeline(replay);
  let now = roomAt(0);
  const room = () => now;
  let enlarged = result.standings.length === 1 ? result.standings[0].player : "";
  const enlarge = (/** @type {string} */ player) => {
    enlarged = player;
    scrollTo(0, 0);
  };
  const [gauge, title, actions] = [h("span"), h("div", { class: "title" }), h("div", { class: "round-actions" })];
  const board = slot(h("div", { class: "stage" }));
  const field = lanes(room, enlarge);
  const plot = progressChart(replay, length);
  const arena = h(
    "div",
    { class: "arena replaying" },
    h("div", { class: "hud" }, gauge, title, actions),
    board.el,
    h("div", { class: "side" }, field.el),
  );
  const controls = transport(length, (at) => {
    now = roomAt(at);
    plot.style.setProperty("--now", String(at / length));
    arena.classList.toggle("gallery", !enlarged);
    if (!enlarged) gauge.replaceChildren();
    board.show(enlarged, () => (enlarged ? stage(room, enlarged, gauge) : undefined));
    const watched = result.standings.length > 1 && result.standings.find(({ player }) => player === enlarged);
    redraw(title, enlarged, () => [watched && nameTag(watched)]);
    redraw(actions, enlarged, () => [watched && button(t("arena.all"), () => enlarge(""), { icon: "grid" })]);
    field.draw(enlarged);
  });
  const heading = `${categoryName({ game: now.game, category: result.category })} · ${dateText(result.endedAt)}`;
  const json = h(
    "a",
    { href: siteURL(`api/results/${result.result}`), download: `${result.result}.json` },
    t("replay.json"),
  );
  return {
    el: h(
      "div",
      { class: "replay" },
      h("div", { class: "replay-head" }, h("h1", {}, heading), controls.el),
      result.interrupted && h("p", { class: "interruption" }, t("verdict.interrupted")),
      arena,
      h(
        "div",
        { class: "page columns profile" },
        h(
          "section",
          { class: "card" },
          h("h2", {}, t("replay.chart")),
          plot,
          h("p", { class: "legend" }, result.standings.map(nameTag)),
        ),
        h("section", { class: "card" }, keepsakes(now.game, result, json)),
      ),
    ),
    tick: controls.tick,
  };
}

/**
 * @param {string} id
 * @returns {Part}
 */
export function replayScreen(id) {
  const content = slot(h("div"));
  fetchJSON(`api/results/${encodeURIComponent(id)}/replay`).then(
    (replay) => content.show("replay", () => replayPlayer(/** @type {wire.Replay} */ (replay))),
    (error) => content.show("error", () => ({ el: failure(error) })),
  );
  return content;
}
