// A solo game: one board with its clock and its restart.

import { h, listen, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { playCue } from "../../feedback.js";
import { categoryName, describe, games, practiceIn } from "../../games/registry.js";
import { shortcutOf, takesText } from "../../keys.js";
import { lazy } from "../../lazy.js";
import { pendingMoves } from "../../moves.js";
import { preloadGame } from "../../preload.js";
import { createRoom, leaveRoom, savedRoomSettings } from "../../room-actions.js";
import { ask, connection, isLive } from "../../socket.js";
import { isForeseen, isHost, isRacing, startForeseen } from "../../state.js";
import { isolated, textOf, timeText } from "../../text.js";
import { button, checkFields } from "../../ui/controls.js";
import { chip } from "../../ui/dialog.js";
import { card, noticeCard, page } from "../../ui/layout.js";
import { medal, nextGoal } from "../../ui/medal.js";
import { nameOf } from "../../ui/name.js";
import { paceSwitch, savedAudience, savedPace } from "../../ui/preferences.js";
import { showError } from "../../ui/toast.js";
import { orReload } from "../../upgrade.js";
import { keepAwake } from "../../wake-lock.js";
import { resultCard } from "../result/card.js";
import { ownStats } from "../result/details.js";
import { soloStanding } from "../result/solo-standing.js";
import { ownStanding, resultWords } from "../result/wording.js";
import { resignButton, roundView } from "../round/round.js";
import { puzzleFields, roomSettings } from "../settings/puzzle.js";

const t = textOf("round");

const ghostLanes = lazy(() => import("../round/lanes.js"));

const pace = lazy(() => import("../round/pace.js"));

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
  const time = h(
    "p",
    {},
    h("span", { class: "final-time" }, timeText(own.timeMs)),
    " ",
    own.ranked && medal(room, own.timeMs),
  );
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
    if (leaving.get()) return;
    const practice = practiceIn(props().room);
    if (practice) return practice.next(props().room);
    // A solo game has no control for the mine rule, so a freeze lasts only as long as the link or the gentler puzzle that it came with.
    const [{ game, puzzle }, made] = [settings.current(), savedRoomSettings.get()];
    if (made.onMine === "penalty" && (made.challenge || describe(made) !== describe({ game, puzzle })))
      return createRoom({ game, puzzle }, true);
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

  /** The next puzzle, with a sheet in which to choose another. */
  function puzzleChip() {
    /** @param {() => void} done */
    function start(done) {
      if (!checkFields(document.querySelector("dialog"))) return undefined;
      done();
      return restart().catch(showError);
    }
    return chip(
      t("settings.title"),
      describe(settings.current()),
      () => [puzzleFields(room(), settings), paceSwitch()],
      {
        accept: (done) => button(t("home.solo"), () => start(done), { kind: "primary" }),
      },
    );
  }

  /** An easier puzzle, after a loss in a game that has one. */
  function gentlerButton() {
    const [{ game, ended }, { puzzle }] = [room(), room().settings];
    const gentler = ended && game === room().settings.game && games[game].gentler?.(puzzle);
    const play = () => createRoom({ game, puzzle: gentler, onMine: "penalty" }, true);
    return Boolean(gentler) && ownStanding(room())?.status === "out" && button(t("solo.gentler"), play);
  }

  function result() {
    const now = room();
    // Solo passes through "over but not yet saved" too quickly to read.
    if (!now.ended) return undefined;
    const [own, made, practice] = [ownStanding(now), savedRoomSettings.get(), practiceIn(now)];
    const next = isHost(now) && [
      button(t(practice?.nextLabel ?? "solo.again"), restart, { kind: "primary large" }),
      gentlerButton(),
      made.ghost &&
        now.racers.length > 1 &&
        button(t("solo.ghostAgain"), () => createRoom({ ...made, game: now.game }, true)),
      matchMedia("(hover: hover)").matches && h("p", { class: "aside" }, t("solo.keys")),
    ];
    const record = best.isBest() && h("p", { class: "record" }, best.text());
    const shown = own?.status === "finished" ? solvedWords(now, own, record) : resultWords(now);
    const bestMs = stats.get()?.timed ? (stats.get()?.bestMs ?? 0) : 0;
    const standing = own?.ranked && [
      soloStanding({ key: now.ended.result, room: now, bestMs }),
      nextGoal(now, Math.min(bestMs || Infinity, own.timeMs)),
    ];
    const upcoming = isHost(now) && !practice && puzzleChip();
    return resultCard(now, { ...shown, best: best.isBest() }, { standing, next, upcoming });
  }

  /** @param {wire.Room} now */
  function paceLine(now) {
    const { timed, bestMs } = stats.get() ?? {};
    return (
      savedPace.get() &&
      Boolean(timed) &&
      games[now.game].categories.includes(now.category) &&
      pace.get()?.paceLine({ key: `${now.category} ${bestMs}`, room: now })
    );
  }

  keepAwake();
  watch(
    () =>
      isHost(props().room) &&
      isLive() &&
      (props().room.audience ?? "nobody") !== savedAudience.get() &&
      savedAudience.get(),
    (audience) => audience && ask({ type: "access", audience }).catch(() => {}), // a pupil is refused, and stays unseen
  );
  listenForRestart(room, restart);

  return () => {
    const now = room();
    const again = button(t("room.newGame"), restart, { icon: "again", kind: "bare restart" });
    const middle = isHost(now) && (mayRestart(now) ? again : resignButton("bare restart"));
    const lanes = now.racers.length > 1 ? ghostLanes.get()?.lanes : undefined;
    // Closing a board's cells again is much less work than making them anew.
    const key = games[now.game]?.blank ? `${now.game} ${now.category}` : now.round;
    return h(
      "div",
      { class: "room" },
      now.racers.length > 0 &&
        roundView({ key, room: now, restart: middle, result: result(), pace: paceLine(now), stats, lanes }),
      now.phase === "lobby" &&
        isHost(now) &&
        page("narrow", card({}, puzzleChip(), button(t("room.newGame"), restart, { kind: "primary large" }))),
      now.phase === "lobby" && !isHost(now) && noticeCard(t("room.soloOver"), button(t("room.leave"), leaveRoom)),
    );
  };
});
