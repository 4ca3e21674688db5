import "../style/arena.css";
import "../style/lanes.css";
import "../style/layout.css";
import "../style/replay.css";
import { siteURL } from "../address.js";
import { h, part } from "../draw/dom.js";
import { signal } from "../draw/signal.js";
import { categoryName } from "../games/games.js";
import { resource } from "../resource.js";
import { dateText, percentText, textOf, timeText } from "../text.js";
import { chart } from "../ui/chart.js";
import { button } from "../ui/controls.js";
import { nameOf, nameTag } from "../ui/name.js";
import { failure } from "../ui/pages.js";
import { lanes } from "./lanes.js";
import { keepsakes } from "./share.js";
import { pictureOf, playOf, reviewOf, reviewSummary, stage } from "./stage.js";
import { timeline } from "./timeline.js";
import { transport } from "./transport.js";

const t = textOf("records", "round");

/** @type {Part<{ replay: wire.Replay }>} */
const progressChart = part((props) => () => {
  const { result, tracks } = props().replay;
  const series = result.standings.map((standing) => {
    const track = tracks[standing.player];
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
    dateText(endedAt),
    daily?.practice && t("run.practice"),
    standings.every(({ assisted }) => assisted) && t("run.assisted"),
  ];
  return h("h1", {}, facts.filter(Boolean).join(" · "));
}

/** @type {Part<{ replay: wire.Replay }>} */
const player = part((props) => {
  const { replay } = props();
  const { result } = replay;
  const { length, roomAt } = timeline(replay);
  const [at, enlarged] = [signal(0), signal(result.standings.length === 1 ? result.standings[0].player : "")];
  const review = reviewOf(() => roomAt(at.get()), enlarged.get);

  /** @param {string} player */
  function enlarge(player) {
    enlarged.set(player);
    scrollTo(0, 0);
  }

  return () => {
    const [room, player] = [roomAt(at.get()), enlarged.get()];
    const watched = result.standings.length > 1 && result.standings.find((standing) => standing.player === player);
    const json = { href: siteURL(`api/results/${result.result}`), download: `${result.result}.json` };
    const interruption = result.daily && !result.daily.practice ? "daily.interrupted" : "verdict.interrupted";
    return h(
      "div",
      { class: "replay" },
      h("div", { class: "replay-head" }, heading(result), transport({ at, length })),
      result.interrupted && h("p", { class: "interruption" }, t(interruption)),
      h(
        "div",
        { class: player ? "arena replaying" : "arena replaying gallery" },
        player &&
          h(
            "div",
            { class: "hud" },
            playOf(room)?.gauge(pictureOf(room, player)),
            h("div", { class: "title" }, watched && nameTag(watched)),
            watched && button(t("arena.all"), () => enlarge(""), { icon: "grid" }),
          ),
        player &&
          h("div", { class: "middle" }, stage({ key: player, room, player, review }), reviewSummary(room, review)),
        h("div", { class: "side" }, lanes({ room, enlarged: player, enlarge })),
      ),
      h(
        "div",
        { class: "page columns profile" },
        h(
          "section",
          { class: "card", "--now": at.get() / length },
          h("h2", {}, t("replay.chart")),
          progressChart({ replay }),
          h("p", { class: "legend" }, result.standings.map(nameTag)),
        ),
        h("section", { class: "card" }, keepsakes(room.game, result, h("a", json, t("replay.json")))),
      ),
    );
  };
});

/** @type {Part<Route>} */
export const screen = part((props) => {
  /** @type {Resource<wire.Replay>} */
  const replay = resource(() => `api/results/${encodeURIComponent(props().id)}/replay`);
  return () => (replay.error ? failure(replay.error) : replay.value && player({ replay: replay.value }));
});
