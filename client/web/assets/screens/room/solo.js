// A solo game: one board with its clock and its restart, and the settings below a result.

import { h, listen, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { playCue } from "../../feedback.js";
import { categoryName, describe, games, practiceIn } from "../../games/registry.js";
import { shortcutOf, takesText } from "../../keys.js";
import { pendingMoves } from "../../moves.js";
import { preloadGame } from "../../preload.js";
import { createRoom, leaveRoom, savedRoomSettings } from "../../room-actions.js";
import { ask, connection, isLive } from "../../socket.js";
import { isForeseen, isHost, isRacing, startForeseen } from "../../state.js";
import { isolated, textOf, timeText } from "../../text.js";
import { button, checkFields } from "../../ui/controls.js";
import { noticeCard, page } from "../../ui/layout.js";
import { nameOf } from "../../ui/name.js";
import { showError } from "../../ui/toast.js";
import { orReload } from "../../upgrade.js";
import { keepAwake } from "../../wake-lock.js";
import { resultCard } from "../result/card.js";
import { ownStats } from "../result/share-and-stats.js";
import { ownStanding, resultWords } from "../result/wording.js";
import { resignButton, roundView } from "../round/round.js";
import { puzzleFields, roomSettings, settingsCard } from "../settings/puzzle.js";

const t = textOf("round");

/** Enter or Space this soon after the last is still part of playing, and must not wipe the result away. */
const PLAYING_ON_MS = 400;

/** A daily try is given up by resigning, which asks first. @param {wire.Room} room */
const mayRestart = (room) => isHost(room) && !(isRacing(room) && room.daily && !room.practice);

/**
 * @param {() => wire.Room} room
 * @param {() => Promise<unknown>} restart
 */
function listenForRestart(room, restart) {
  let confirmedAt = -Infinity;
  listen(window, "keydown", (event) => {
    const [key, { target, timeStamp }] = [shortcutOf(event), event];
    const confirms = key === "enter" || key === " ";
    // A control that has the focus keeps its own Enter and Space.
    const onControl = target instanceof Element && target.closest("a, button, input, select, summary");
    const again = confirms && !isRacing(room()) && !onControl && timeStamp - confirmedAt > PLAYING_ON_MS;
    if (confirms) confirmedAt = timeStamp;
    const letter = key === "r" && !takesText(target) && !(target instanceof HTMLSelectElement);
    if (!(again || letter || key === "f2") || !mayRestart(room()) || document.querySelector("dialog")) return;
    event.preventDefault();
    if (!event.repeat) restart().catch(showError);
  });
}

/**
 * Follows whether the round that has ended set a personal best.
 *
 * @param {() => wire.Room} room
 * @param {ReturnType<typeof ownStats>} stats
 */
function followBest(room, stats) {
  /** The best time before this round, if the page has seen it. */
  let before = 0;
  function isBest() {
    const [own, now] = [ownStanding(room()), stats.get()];
    if (!room().ended) before = now?.timed ? now.bestMs : 0;
    return Boolean(
      own?.status === "finished" &&
        stats.areFinal() &&
        now?.timed &&
        now.bestMs === own.timeMs &&
        before !== own.timeMs,
    );
  }
  watch(isBest, (best) => best && playCue("best"));
  return {
    isBest,
    text: () =>
      before ? t("verdict.best.by", { time: timeText(before - (stats.get()?.bestMs ?? 0)) }) : t("verdict.best"),
  };
}

/**
 * The large time is the player's own, so the heading is about them too. A ghost's time has a line of its own.
 *
 * @param {wire.Room} room
 * @param {wire.Standing} own
 * @param {Child} record
 */
function solvedWords(room, own, record) {
  const { title, won } = resultWords(room);
  const ghost = room.ended?.standings.find((standing) => standing.ghost && standing.status === "finished");
  const rival =
    ghost &&
    t(won ? "verdict.ghostBehind" : "verdict.ghostAhead", {
      name: isolated(nameOf(ghost)),
      time: timeText(ghost.timeMs),
    });
  const time = h("p", { class: "final-time" }, timeText(own.timeMs));
  return { title: won ? title : t("verdict.solved"), lines: [time, record, rival], won };
}

/** @type {Part<{ room: wire.Room }>} */
export const screen = part((props) => {
  /** The room as it was when New game was pressed. It is shown until the next round comes, so the screen does not flicker. */
  const leaving = signal(/** @type {wire.Room | undefined} */ (undefined));
  const room = () => leaving.get() ?? props().room;
  const settings = roomSettings(() => props().room);
  let confirmed = room();
  // The statistics count a game that a restart gave up only once the server has had the restart.
  const stats = ownStats(() => {
    const now = room();
    if (!isForeseen()) confirmed = now;
    return confirmed;
  });
  const best = followBest(room, stats);

  /** How the next board will begin, if that is known: it is a fresh one of the same kind as this. */
  function nextBoard() {
    const { game, boards, daily } = room();
    const own = boards[connection.player];
    const alike = own && !daily && !settings.isChallenge() && describe(settings.current()) === categoryName(room());
    return alike && isLive() && games[game].blank?.(own.view);
  }

  async function restart() {
    if (leaving.get() || !checkFields(document.getElementById("settings"))) return;
    const practice = practiceIn(props().room);
    if (practice) return practice.next(props().room);
    // A solo game has no control for the mine rule, so the one that came with a link must not outlast it.
    const { game, puzzle } = settings.current();
    if (savedRoomSettings.get().onMine === "penalty") return createRoom({ game, puzzle }, true);
    const blank = nextBoard();
    if (blank) {
      // The second tap of a double tap would only replace one untouched board with another.
      if (!isForeseen() || pendingMoves().length > 0) startForeseen(room(), blank).catch(showError);
      return;
    }
    leaving.set(props().room);
    try {
      await orReload(preloadGame(settings.current()));
      await ask({ type: "start" });
    } finally {
      // The new round comes in the answer's frame, or just after it.
      setTimeout(() => leaving.set(undefined), props().room.round > room().round ? 0 : 50);
    }
  }

  /** @param {Child} figures */
  function result(figures) {
    // Solo passes through "over but not yet saved" too quickly to read.
    if (!room().ended) return undefined;
    const own = ownStanding(room());
    const made = savedRoomSettings.get();
    const next = isHost(room()) && [
      button(t(practiceIn(room())?.nextLabel ?? "room.newGame"), restart, { kind: "primary" }),
      made.ghost &&
        room().racers.length > 1 &&
        button(t("solo.ghostAgain"), () => createRoom({ ...made, game: room().game }, true)),
      matchMedia("(hover: hover)").matches && h("p", { class: "aside" }, t("solo.keys")),
    ];
    const record = best.isBest() && h("p", { class: "record" }, best.text());
    const shown = own?.status === "finished" ? solvedWords(room(), own, record) : resultWords(room());
    return resultCard(room(), { ...shown, best: best.isBest() }, figures, next);
  }

  keepAwake();
  listenForRestart(room, restart);

  return () => {
    const now = room();
    const again = button(t("room.newGame"), restart, { icon: "again", kind: "bare restart" });
    const middle = isHost(now) && (mayRestart(now) ? again : resignButton("bare restart"));
    const between = now.phase === "lobby" || now.phase === "ended";
    // Closing a board's cells again is much less work than making them anew.
    const key = games[now.game]?.blank ? `${now.game} ${now.category}` : now.round;
    return h(
      "div",
      { class: "room" },
      now.racers.length > 0 && roundView({ key, room: now, restart: middle, result, stats }),
      between &&
        isHost(now) &&
        !practiceIn(now) &&
        page(
          "narrow",
          settingsCard(puzzleFields(now, settings), button(t("room.newGame"), restart, { kind: "primary" })),
        ),
      now.phase === "lobby" && !isHost(now) && noticeCard(t("room.soloOver"), button(t("room.leave"), leaveRoom)),
    );
  };
});
