// The room for a television or a stream. It needs no input.

import { serverNow } from "../clock.js";
import { h, redraw, setText, slot } from "../dom.js";
import { categoryName, describe } from "../games/games.js";
import { state } from "../state.js";
import { t, timeText } from "../text.js";
import { button } from "../ui/controls.js";
import { nameTag } from "../ui/name.js";
import { startsIn } from "../ui/timer.js";
import { elapsed } from "./arena.js";
import { chatLog } from "./chat.js";
import { qrPicture, sharedURL } from "./invite.js";
import { lane } from "./lanes.js";
import { countdown } from "./room.js";
import { scoreTable, seriesName } from "./scores.js";
import { pictureOf } from "./stage.js";
import { words } from "./verdict.js";

/** Boards change places no more often than this, or nobody could follow one. */
const RESORT_MS = 2500;

const room = () => /** @type {wire.Room} */ (state.room);

/**
 * The grid in which boards come out largest. A leader's covers two by two cells.
 *
 * @param {number} boards
 * @param {number} leaders
 * @param {number} shape the width of the space over its height, in boards
 */
function bestGrid(boards, leaders, shape) {
  let best = { columns: 1, rows: 1, size: 0 };
  for (let columns = Math.max(2 * leaders, 1); columns <= boards + 3 * leaders; columns++) {
    const rows = Math.max(Math.ceil((boards + 3 * leaders) / columns), leaders > 0 ? 2 : 1);
    const size = Math.min(shape / columns, 1 / rows);
    if (size > best.size) best = { columns, rows, size };
  }
  return best;
}

/** Every racer's lane, scaled to fill the space, the leaders first and largest. @returns {Part} */
function wall() {
  const { racers } = room();
  const all = new Map(racers.map((racer) => [racer.player, lane(racer, racers.length)]));
  const el = h(
    "ol",
    { class: "wall", "aria-label": t("arena.standings") },
    [...all.values()].map(({ el }) => el),
  );
  const leaders = racers.length < 3 ? 0 : racers.length < 6 ? 1 : racers.length < 13 ? 2 : 3;
  let sortedAt = -Infinity;

  function layOut() {
    const picture = el.querySelector(".thumbnail");
    const ratio = Number(picture instanceof HTMLElement && picture.style.getPropertyValue("--ratio")) || 1.3;
    const { columns, rows } = bestGrid(racers.length, leaders, el.clientWidth / el.clientHeight / (ratio * 0.85));
    el.style.gridTemplate = `repeat(${rows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))`;
  }
  new ResizeObserver(layOut).observe(el);

  /** @param {wire.Room} now */
  function sort(now) {
    sortedAt = performance.now();
    const live = [...now.racers].sort(
      (a, b) => b.progress - a.progress || (a.timeMs ?? Infinity) - (b.timeMs ?? Infinity) || 0,
    );
    for (const [place, { player }] of (now.ended?.standings ?? live).entries()) {
      all.get(player)?.el.style.setProperty("order", String(place));
      all.get(player)?.el.classList.toggle("leader", place < leaders);
    }
  }

  return {
    el,
    update() {
      const now = room();
      for (const racer of now.racers) {
        all.get(racer.player)?.draw(now, racer, now.boards[racer.player] && pictureOf(now, racer.player));
      }
    },
    tick() {
      if (performance.now() - sortedAt >= (room().ended ? 0 : RESORT_MS)) sort(room());
    },
  };
}

/** @returns {Part} */
function welcome() {
  const el = h("div", { class: "welcome" });
  return {
    el,
    update() {
      const { members, next, settings, code } = room();
      const players = members.filter(({ role }) => role === "player");
      redraw(el, [players, next, settings.series], () => [
        qrPicture(code),
        h("p", { class: "puzzle-name" }, describe(next), settings.series && ` · ${seriesName(settings.series)}`),
        h(
          "ul",
          {},
          players.map((member) => h("li", { class: member.ready && "ready" }, nameTag(member))),
        ),
      ]);
    },
  };
}

/** @returns {Part} */
function podium() {
  return { el: h("div", { class: "finale" }, scoreTable(room())) };
}

/** @returns {Part} */
export function televisionScreen() {
  const { code } = room();
  const [title, clock, next] = [h("h1"), h("span", { class: "gauge", role: "timer" }), h("div")];
  const [middle, scores, said] = [slot(h("div", { class: "middle" })), h("div"), chatLog(room)];
  const interruption = h("p", { class: "interruption" });
  const address = sharedURL(`r/${code}`).replace(/^https?:\/\//, "");
  const join = h(
    "div",
    { class: "join" },
    qrPicture(code),
    h("p", { dir: "ltr" }, address),
    h("p", { class: "room-code" }, code),
  );
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const enlarge =
    document.fullscreenEnabled && button(t("screen.full"), fullScreen, { icon: "expand", kind: "bare quiet" });
  // Nobody touches a television, so it would go to sleep. Plain HTTP has no such lock.
  navigator.wakeLock?.request().catch(() => {});
  return {
    el: h(
      "div",
      { class: "television" },
      h("div", { class: "hud" }, clock, title, next, enlarge),
      middle.el,
      h("div", { class: "margin" }, join, interruption, scores, said.el),
    ),
    update() {
      const now = room();
      const over = now.phase === "ended" && now.scores?.over;
      if (now.phase === "lobby") middle.show("lobby", welcome);
      else if (now.phase === "countdown") middle.show("countdown", countdown);
      else middle.show(`${now.round} ${over}`, over ? podium : wall);
      const idle = now.phase === "lobby" ? t("screen.join") : categoryName(now);
      setText(title, (now.ended && words(now).title) || idle);
      setText(interruption, now.interrupted ? t("verdict.interrupted") : "");
      redraw(next, now.nextAt, () => [now.nextAt > 0 && startsIn(now.nextAt)]);
      redraw(scores, now.scores, () => (over ? [] : scoreTable(now)));
      if (now.phase !== "playing") said.update?.(); // the racers can see this screen
    },
    tick() {
      const now = room();
      clock.hidden = now.racers.length === 0 || serverNow() < now.startsAt - 1000;
      if (!clock.hidden) setText(clock, timeText(elapsed(now, ""), 0));
      middle.tick();
    },
  };
}
