// A replay as it is watched: its boards at any instant, their reviews and a chart.

import "../../style/round.css";
import "../../style/layout.css";
import "../../style/replay.css";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { categoryName } from "../../games/registry.js";
import { showAddress } from "../../history.js";
import { keepingFocusFrom } from "../../keys.js";
import { dateText, isolated, percentText, textOf, timeText } from "../../text.js";
import { chart } from "../../ui/chart.js";
import { button } from "../../ui/controls.js";
import { card, page } from "../../ui/layout.js";
import { nameOf, nameTag } from "../../ui/name.js";
import { sharesTable } from "../result/team-shares.js";
import { bySide } from "../room/teams.js";
import { pictureOf, playOf, racerBoard, reviewOf, reviewSummary, runnersOf } from "../round/board.js";
import { lanes } from "../round/lanes.js";
import { replayControls } from "./controls.js";
import { timeline, trackOf } from "./timeline.js";

const t = textOf("records", "round");

/** @type {Part<{ replay: wire.Replay, standings: wire.Standing[] }>} */
const progressChart = part((props) => () => {
  const series = props().standings.map((standing) => {
    const track = trackOf(props().replay, standing);
    /** @type {[number, number][]} */
    const points = [[0, track.progress]];
    for (const { at, progress } of [...track.frames, { at: standing.timeMs, progress: standing.progress }]) {
      points.push([at, points[points.length - 1][1]], [at, progress]);
    }
    return { points, seat: standing.seat, name: nameOf(standing) };
  });
  return chart(t("replay.chart"), series, { x: (ms) => timeText(ms, 1), y: percentText });
});

/** @param {wire.Result} result */
function heading({ settings, category, endedAt, daily, standings }) {
  const facts = [
    categoryName({ game: settings.game ?? "", category }),
    endedAt ? dateText(endedAt) : isolated(standings[0].name), // a file tells only who played
    daily?.practice && t("run.practice"),
    standings.every(({ assisted }) => assisted) && t("run.assisted"),
    standings.some(({ unranked }) => unranked === "held") && t("run.held"),
  ];
  return h("h1", {}, facts.filter(Boolean).join(" · "));
}

/**
 * @typedef {object} ViewerProps
 * @property {wire.Replay} replay
 * @property {boolean} [waiting] the replay has only its first views, and will be replaced by the whole of itself
 * @property {string} search may name a player, an instant and the cell of one of their review's moments
 * @property {unknown} [review] of a replay that is stored nowhere
 * @property {(player: string) => Child} [links] links and downloads, given whose board is at full size
 * @property {Child} [offer] goes beside the board
 */

/** @type {Part<ViewerProps>} */
export const replayViewer = part((props) => {
  const { search, review: given } = props();
  let { replay } = props();
  const [{ result }, query] = [replay, new URLSearchParams(search)];
  let story = timeline(replay);
  const { length, outcome } = story;
  const whole = bySide(outcome);
  const standings = whole.ended?.standings ?? [];
  const team = result.standings.find(({ player }) => player === query.get("player"))?.team;
  const first = standings.find((side) => (team ? side.team === team : side.player === query.get("player")));
  const at = signal(Math.min(Math.max(Number(query.get("at")) || 0, 0), length));
  const enlarged = signal((standings.length === 1 ? standings[0] : first)?.player ?? "");
  const fetched = reviewOf(() => whole, enlarged.get);
  const review = given ? { value: given, error: undefined, path: standings[0].player, retry() {} } : fetched;

  /** @param {string} player */
  function enlarge(player) {
    enlarged.set(player);
    showAddress(location.pathname + (player ? `?player=${player}` : ""));
    scrollTo(0, 0);
  }

  return () => {
    const { links, offer, waiting, replay: latest } = props();
    if (latest !== replay) [replay, story] = [latest, timeline(latest)];
    const [room, player] = [bySide(story.roomAt(waiting ? 0 : at.get())), enlarged.get()];
    const watched = standings.length > 1 && standings.find((standing) => standing.player === player);
    const shown = standings.find((standing) => standing.player === player);
    const moves = (shown ? [shown] : standings).flatMap((standing) => trackOf(replay, standing).moves ?? []);
    const click = (shown && moves.filter((move) => move.at <= at.get()).pop()) || undefined;
    const moment =
      query.has("cell") && review.value && playOf(room)?.momentAt?.(review.value, at.get(), Number(query.get("cell")));
    const lit = moment || { click };
    // At the end of one racer's run the overview is left out, so that the board shows its own summary of that run.
    const overview =
      (!player || at.get() < length) &&
      playOf(room)?.overview?.({ runners: runnersOf(room), solution: whole.ended?.solution });
    const interruption = result.daily && !result.daily.practice ? "daily.interrupted" : "verdict.interrupted";
    return h(
      "div",
      { class: "replay", "aria-busy": waiting && "true", onmousedown: keepingFocusFrom("button, [role=grid]") },
      h(
        "div",
        { class: "replay-head" },
        heading(result),
        replayControls({ at, length, moves, waiting, paused: query.has("at") }),
      ),
      result.interrupted && h("p", { class: "interruption" }, t(interruption)),
      h(
        "div",
        { class: player ? "arena replaying" : `arena replaying gallery${overview ? " mapped" : ""}` },
        player &&
          h(
            "div",
            { class: "hud" },
            playOf(room)?.gauge(pictureOf(room, player)),
            h("div", { class: "title" }, watched && nameTag(watched)),
            watched && button(t("arena.all"), () => enlarge(""), { icon: "grid" }),
          ),
        player &&
          h(
            "div",
            { class: "middle" },
            racerBoard({ key: player, room, player, review, lit, overview: overview || undefined }),
            reviewSummary(whole, review, player, true),
          ),
        h(
          "div",
          { class: "side" },
          !player && overview,
          lanes({ room, enlarged: player, enlarge }),
          !player && h("p", { class: "aside choose-board" }, t("replay.choose")),
          offer && card({}, offer),
        ),
      ),
      !waiting &&
        page(
          "columns profile",
          h(
            "section",
            { class: "card", "--now": at.get() / length },
            h("h2", {}, t("replay.chart")),
            progressChart({ replay, standings }),
            h("p", { class: "legend" }, standings.map(nameTag)),
          ),
          links && card({}, sharesTable(outcome), links(player)),
        ),
    );
  };
});
