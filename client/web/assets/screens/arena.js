import { changed } from "../changes.js";
import { serverNow } from "../clock.js";
import { h, redraw, setText, slot } from "../dom.js";
import { announce, cue } from "../feedback.js";
import { categoryName, games } from "../games/games.js";
import { ask, connection } from "../socket.js";
import { isHost, isRacing, leaveRoom } from "../state.js";
import { outcomeText, t, timeText } from "../text.js";
import { button, confirmed } from "../ui/controls.js";
import { helpButton } from "../ui/help.js";
import { icon } from "../ui/icon.js";
import { nameOf, nameTag } from "../ui/name.js";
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
export function elapsed(room, player) {
  const racers = room.racers.filter((racer) => !player || racer.player === player);
  if (racers.every((racer) => racer.status !== "playing")) return Math.max(...racers.map(({ timeMs = 0 }) => timeMs));
  return room.startsAt > 0 ? serverNow() - room.startsAt : 0;
}

/**
 * Makes what has just happened heard and felt.
 *
 * @param {wire.Room} before
 * @param {wire.Room} now
 */
function signal(before, now) {
  const [was, is] = [before.boards[connection.player], now.boards[connection.player]];
  if (was?.status === "playing" && is?.status === "finished") cue("finish");
  // An outage puts an old freeze off, along with the round's start.
  const frozen = was?.status === "playing" && is?.n > was.n && is.frozenUntil > Math.max(was.frozenUntil, serverNow());
  if (frozen || (was?.status === "playing" && is?.status === "out")) {
    cue("mine");
    const seconds = Math.round((is.frozenUntil - serverNow()) / 1000);
    if (is.status === "playing") announce(t("arena.frozen", { seconds }));
  }
  now.racers.forEach((racer, i) => {
    if (racer.player === connection.player || racer.status === before.racers[i].status) return;
    announce(`${nameOf(racer)}: ${outcomeText(racer)}`);
  });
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
    racing && helpButton(games[room.game], "bare"),
    button(t("room.leave"), leaveRoom, { icon: "exit", kind: "bare" }),
  ];
}

/**
 * One round, from "go" to its results, for a racer or a spectator: one board at
 * full size, if any, and a lane for every racer.
 *
 * @param {() => wire.Room} room
 * @param {HTMLElement} chat
 * @returns {Part}
 */
export function arena(room, chat) {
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
  const interruption = h("p", { class: "interruption", role: "status" });
  const hud = h(
    "div",
    { class: "hud" },
    gauge,
    h("span", { class: "gauge" }, icon("clock"), clock),
    hurry,
    title,
    actions,
  );
  const side = h(
    "div",
    { class: "side" },
    interruption,
    outcome.el,
    !solo && field.el,
    !room().solo && chat,
    outcome.more,
  );
  const el = h("div", { class: "arena", "data-game": room().game }, hud, board.el, side);
  scrollTo(0, 0);
  let before = room();
  if (isRacing(before) && !before.solo && before.boards[me].n === 0) {
    cue("go");
    announce(t("room.go"));
  }

  return {
    el,
    update() {
      const now = room();
      signal(before, now);
      before = now;
      if (!now.boards[enlarged]) enlarged = "";
      el.classList.toggle("solo", solo);
      el.classList.toggle("racing", isRacing(now));
      el.classList.toggle("gallery", !enlarged);
      el.classList.toggle("interrupted", Boolean(now.interrupted));
      setText(interruption, now.interrupted && !now.ended ? t("arena.interrupted") : "");
      if (!enlarged) gauge.replaceChildren();
      board.show(enlarged, () => (enlarged ? stage(room, enlarged, gauge) : undefined));
      const watched = enlarged === me ? undefined : now.racers.find((racer) => racer.player === enlarged);
      redraw(title, [watched?.player, now.spectators], () => [
        watched && nameTag(watched),
        h("h1", { class: watched && "unseen" }, categoryName(now)),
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
