import "../../style/round.css";
import "../../style/layout.css";
import { COMMON_BOARD } from "../../constants.js";
import { h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { categoryName, games } from "../../games/registry.js";
import { keepingFocusFrom } from "../../keys.js";
import { leaveRoom } from "../../room-actions.js";
import { ask, connection } from "../../socket.js";
import { isRacing } from "../../state.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { helpButton } from "../../ui/help.js";
import { icon } from "../../ui/icon.js";
import { nameTag } from "../../ui/name.js";
import { preferencesButton } from "../../ui/preferences.js";
import { resultDetails } from "../result/details.js";
import { interruptionText } from "../result/wording.js";
import { announceRound } from "./announcements.js";
import { pictureOf, playOf, racerBoard, reviewOf, reviewSummary } from "./board.js";
import { stopwatch } from "./stopwatch.js";

const t = textOf("round");

const keepKeys = keepingFocusFrom("button");

/** @param {string} kind */
export const resignButton = (kind) =>
  button(
    t("arena.resign"),
    async () => (await confirmed(t("arena.resign.sure"), t("arena.resign"))) && ask({ type: "resign" }),
    { icon: "stop", kind },
  );

/**
 * @param {wire.Room} room
 * @param {wire.Racer | undefined} watched someone else, whose board is at full size
 */
function title(room, watched) {
  const { spectators, public: isPublic, daily, practice } = room;
  const kind = daily && (practice ? t("run.practice") : t("recent.daily"));
  return h(
    "div",
    { class: "title" },
    watched && nameTag(watched),
    h("h1", { class: watched && "unseen" }, categoryName(room)),
    kind && h("span", { class: "badge" }, kind),
    (spectators > 0 || isPublic) &&
      h(
        "span",
        {
          class: "eyes",
          title: [t("room.spectators", { count: spectators }), isPublic && t("room.public")]
            .filter(Boolean)
            .join(" · "),
        },
        icon("eye"),
        String(spectators),
      ),
  );
}

/**
 * @typedef {object} RoundProps
 * @property {wire.Room} room
 * @property {Child} result
 * @property {Child} [details] more to fold away under the result
 * @property {Child} [pace] goes under a solo game's clock
 * @property {Child} [restart] goes between the gauges, in a solo game
 * @property {Child} [chat]
 * @property {Child} [tools] the room's menu, among the round's actions
 * @property {typeof import("../watch/common-board.js").watching} [watching] in a round of several
 * @property {typeof import("./lanes.js").lanes} [lanes] for a ghost's round, which has nothing else of `watching`
 * @property {Child} [bar] goes above a shared board
 * @property {ReturnType<typeof import("../result/details.js").ownStats>} [stats] the viewer's statistics, if the screen has fetched them already
 */

/**
 * One round, from "go" to its results, for a racer or a spectator: one board at
 * full size, if any, and a lane for every racer. Its key must be the round,
 * except that solo rounds of a game with `blank` boards may share one while the category stays.
 *
 * @type {Part<RoundProps>}
 */
export const roundView = part((props) => {
  const me = connection.player;
  const room = () => props().room;
  const first = () => (room().boards[me] ? me : room().racers.length === 1 ? room().racers[0].player : "");
  const picked = signal(first());
  /** Whose board is at full size, or nobody's. */
  const enlarged = () => [picked.get(), COMMON_BOARD].find((player) => room().boards[player]) ?? "";
  const review = reviewOf(room, enlarged);

  /** @param {string} player */
  function enlarge(player) {
    picked.set(player);
    scrollTo(0, 0);
  }

  watch(
    () => room().round,
    () => enlarge(first()),
  );
  announceRound(room);

  return () => {
    const {
      room,
      result,
      details,
      pace,
      restart,
      chat,
      stats,
      tools,
      bar,
      watching,
      lanes = watching?.lanes,
    } = props();
    const [player, racing, alone] = [enlarged(), isRacing(room), room.solo && room.racers.length === 1];
    const heading = title(room, player === me ? undefined : room.racers.find((racer) => racer.player === player));
    const gauge = player && playOf(room)?.gauge(pictureOf(room, player));
    const clock = stopwatch({ room, player: player === COMMON_BOARD ? "" : player });
    const leave = button(t("room.leave"), leaveRoom, { icon: "exit", kind: "bare" });
    const overview =
      !racing &&
      player !== "" &&
      !room.boards[COMMON_BOARD] &&
      Object.keys(room.boards).length > 1 &&
      button(t("arena.all"), () => enlarge(""), { icon: "grid", kind: restart ? "bare" : "tight" });
    const help = !overview && racing && helpButton(games[room.game], "bare");
    const preferences = preferencesButton("bare sideways");
    const hud = restart
      ? h(
          "div",
          { class: "hud console" },
          h("div", { class: "round-actions" }, leave),
          heading,
          h("div", { class: "instruments" }, gauge, restart, clock),
          h("div", { class: "round-actions last" }, overview, help, preferences),
          pace,
        )
      : h(
          "div",
          { class: "hud" },
          gauge,
          clock,
          heading,
          h(
            "div",
            { class: "round-actions" },
            overview,
            racing && resignButton("tight"),
            tools || help,
            preferences,
            leave,
          ),
        );
    const classes = {
      arena: true,
      solo: alone,
      racing,
      ended: room.ended,
      gallery: !player,
      interrupted: room.interrupted,
      shared: bar,
    };
    return h(
      "div",
      {
        class: Object.entries(classes)
          .flatMap(([name, on]) => (on ? name : []))
          .join(" "),
        "data-game": room.game,
        onmousedown: keepKeys,
      },
      hud,
      h(
        "div",
        { class: "middle" },
        player && racerBoard({ key: player, room, player, review }),
        player === COMMON_BOARD && watching?.note({ room }),
      ),
      h(
        "div",
        { class: "side" },
        h(
          "p",
          { class: "interruption", role: "status" },
          !room.ended && (interruptionText(room) || watching?.exposure(room)),
        ),
        result,
        !room.racers.some((racer) => racer.player === me) && watching?.story(room),
        player !== COMMON_BOARD && room.boards[COMMON_BOARD] && watching?.peek(room, () => enlarge(COMMON_BOARD)),
        bar,
        !alone && lanes?.({ room, enlarged: player, enlarge }),
        chat,
        resultDetails({ room, stats, figures: [reviewSummary(room, review, player), details] }),
      ),
    );
  };
});
