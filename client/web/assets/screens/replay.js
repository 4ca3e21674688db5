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
import { download } from "../ui/download.js";
import { nameOf, nameTag } from "../ui/name.js";
import { failure } from "../ui/pages.js";
import { complain } from "../ui/toast.js";
import { lanes } from "./lanes.js";
import { keepsakes } from "./share.js";
import { bySide } from "./sides.js";
import { pictureOf, playOf, reviewOf, reviewSummary, stage } from "./stage.js";
import { sharesTable } from "./teams.js";
import { timeline } from "./timeline.js";
import { transport } from "./transport.js";

const t = textOf("records", "round");

/** @type {Part<{ replay: wire.Replay, standings: wire.Standing[] }>} */
const progressChart = part((props) => () => {
  const { result, tracks } = props().replay;
  const series = props().standings.map((standing) => {
    const first = standing.team ? result.standings.find(({ team }) => team === standing.team) : standing;
    const track = tracks[first?.player ?? ""];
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
  const { length, roomAt: wholeRoomAt } = timeline(replay);
  const roomAt = (/** @type {number} */ at) => bySide(wholeRoomAt(at));
  const standings = roomAt(length).ended?.standings ?? [];
  const [at, enlarged] = [signal(0), signal(standings.length === 1 ? standings[0].player : "")];
  const review = reviewOf(() => roomAt(at.get()), enlarged.get);

  /** @param {string} player */
  function enlarge(player) {
    enlarged.set(player);
    scrollTo(0, 0);
  }

  return () => {
    const [room, player] = [roomAt(at.get()), enlarged.get()];
    const watched = standings.length > 1 && standings.find((standing) => standing.player === player);
    const [path, name] = [`api/results/${result.result}`, `${result.result}.json`];
    /** @param {Event} event a classroom's result needs the token, which a link cannot send */
    function onclick(event) {
      event.preventDefault();
      download(path, name).catch(complain);
    }
    const json = { href: siteURL(path), download: name, onclick };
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
          progressChart({ replay, standings }),
          h("p", { class: "legend" }, standings.map(nameTag)),
        ),
        h(
          "section",
          { class: "card" },
          sharesTable(wholeRoomAt(length)),
          keepsakes(room.game, result, h("a", json, t("replay.json"))),
        ),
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
