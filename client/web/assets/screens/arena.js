import { changed } from "../changes.js";
import { serverNow } from "../clock.js";
import { h, redraw, setText, slot } from "../dom.js";
import { categoryName } from "../games/games.js";
import { ask, connection } from "../socket.js";
import { isHost, isRacing, leaveRoom } from "../state.js";
import { t, timeText } from "../text.js";
import { button, confirmed } from "../ui/controls.js";
import { icon } from "../ui/icon.js";
import { nameTag } from "../ui/name.js";
import { lanes } from "./lanes.js";
import { stage } from "./stage.js";
import { verdict } from "./verdict.js";

/** The time left is shown once there is less than this. */
const HURRY_MS = 90_000;

/**
 * The clock of one racer, or of the round. It stops with them.
 *
 * @param {wire.Room} room
 * @param {string} player
 */
function elapsed(room, player) {
  const racers = room.racers.filter((racer) => !player || racer.player === player);
  if (racers.every((racer) => racer.status !== "playing")) return Math.max(...racers.map(({ timeMs = 0 }) => timeMs));
  return room.startsAt > 0 ? serverNow() - room.startsAt : 0;
}

/** @param {wire.Room} room */
function roundActions(room) {
  const racing = isRacing(room);
  const resign = async () => (await confirmed(t("arena.resign.sure"), t("arena.resign"))) && ask({ type: "resign" });
  return [
    racing &&
      room.solo &&
      !room.daily &&
      button(t("room.newGame"), () => ask({ type: "start" }), { icon: "again", kind: "tight" }),
    racing && (!room.solo || Boolean(room.daily)) && button(t("arena.resign"), resign, { icon: "stop", kind: "tight" }),
    button(t("room.leave"), leaveRoom, { icon: "exit", kind: "bare" }),
  ];
}

/**
 * One round, from "go" to its results, for a racer or a spectator: one board at
 * full size, if any, and a lane for every racer.
 *
 * @param {() => wire.Room} room
 * @returns {Part}
 */
export function arena(room) {
  const me = connection.player;
  const { racers, boards } = room();
  const solo = room().solo && racers.length === 1;
  /** Whose board is at full size, or nobody's. */
  let enlarged = boards[me] ? me : racers.length === 1 ? racers[0].player : "";
  /** @param {string} player */
  function enlarge(player) {
    enlarged = player;
    scrollTo(0, 0);
    changed();
  }

  const [gauge, title, actions] = [h("span"), h("div", { class: "title" }), h("div", { class: "round-actions" })];
  const clock = h("span", { role: "timer", "data-gauge": "time" });
  const hurry = h("span", { class: "hurry" });
  const board = slot(h("div", { class: "stage" }));
  const field = lanes(room, enlarge);
  const outcome = verdict(room);
  const hud = h(
    "div",
    { class: "hud" },
    gauge,
    h("span", { class: "gauge" }, icon("clock"), clock),
    hurry,
    title,
    actions,
  );
  const side = h("div", { class: "side" }, outcome.el, !solo && field.el, outcome.more);
  const el = h("div", { class: "arena", "data-game": room().game }, hud, board.el, side);
  scrollTo(0, 0);

  return {
    el,
    update() {
      const now = room();
      if (!now.boards[enlarged]) enlarged = "";
      el.classList.toggle("solo", solo);
      el.classList.toggle("racing", isRacing(now));
      el.classList.toggle("gallery", !enlarged);
      if (!enlarged) gauge.replaceChildren();
      board.show(enlarged, () => (enlarged ? stage(room, enlarged, gauge) : undefined));
      const watched = enlarged === me ? undefined : now.racers.find((racer) => racer.player === enlarged);
      redraw(title, [watched?.player, now.spectators], () => [
        watched ? nameTag(watched) : h("h1", {}, categoryName(now)),
        now.spectators > 0 &&
          h(
            "span",
            { class: "eyes", title: t("lobby.spectators", { count: now.spectators }) },
            icon("eye"),
            `${now.spectators}`,
          ),
      ]);
      const overview = !solo && !isRacing(now) && enlarged !== "" && Object.keys(now.boards).length > 1;
      redraw(actions, [isRacing(now), isHost(now), overview], () => [
        overview && button(t("arena.all"), () => enlarge(""), { icon: "grid", kind: "tight" }),
        ...roundActions(now),
      ]);
      if (!solo) field.draw(enlarged);
      outcome.update?.();
    },
    tick() {
      const now = room();
      setText(clock, timeText(elapsed(now, enlarged), 0));
      const left = now.phase === "playing" && now.endsAt > 0 ? now.endsAt - serverNow() : Infinity;
      setText(hurry, left < HURRY_MS ? t("arena.left", { time: timeText(left + 999, 0) }) : "");
      board.tick();
    },
  };
}
