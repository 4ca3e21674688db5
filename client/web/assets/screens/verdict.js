import { fetchJSON, linkTo } from "../address.js";
import { h, redraw } from "../dom.js";
import { describe, games } from "../games/games.js";
import { connection } from "../socket.js";
import { isHost, isRacing, roleIn } from "../state.js";
import { isolated, t, timeText, tOr } from "../text.js";
import { button } from "../ui/controls.js";
import { nameOf } from "../ui/name.js";
import { nextRound } from "./lobby.js";
import { fetchProfile, statsFigures } from "./profile.js";
import { champion, scoreTable } from "./scores.js";
import { dailyShare, keepsakes } from "./share.js";

/**
 * How the viewer's own round went, or "" for someone who had none.
 *
 * @param {wire.Room} room
 */
function ownOutcome(room) {
  const me = room.racers.find(({ player }) => player === connection.player);
  if (!me || me.status === "playing") return "";
  if (me.status === "finished") return t("verdict.finished", { time: timeText(me.timeMs ?? 0) });
  if (me.status === "out") return games[room.game].explainMine(room.boards[me.player].view);
  return tOr(`verdict.${me.status}`, "");
}

/**
 * @param {wire.Room} room
 * @returns {{ title: string, lines: string[], won: boolean }}
 */
export function words(room) {
  const own = ownOutcome(room);
  if (room.ended && champion(room)) return { title: champion(room), lines: [own], won: true };
  if (!room.ended) {
    const { watch, delayMs = 0 } = room.settings;
    const seeing = tOr(`verdict.watch.${watch}`, "", { seconds: delayMs / 1000 });
    const next = !own && roleIn(room) === "player" ? t("verdict.nextRound") : "";
    const waiting = own && room.racers.some(({ status }) => status === "playing") ? t("verdict.waiting") : "";
    return { title: own, lines: [waiting, next, seeing], won: room.boards[connection.player]?.status === "finished" };
  }
  const [first] = room.ended.standings;
  const [solved, mine] = [first.status === "finished", first.player === connection.player];
  const name = isolated(nameOf(first));
  // With nobody ahead of the last, progress has decided nothing.
  if (!solved && room.ended.standings.every(({ progress }) => progress === first.progress)) {
    return { title: t("verdict.over"), lines: [own], won: false };
  }
  if (mine && room.ended.standings.length === 1) {
    return { title: t("verdict.solved"), lines: [own], won: true };
  }
  const title = t(mine ? "verdict.youWin" : "verdict.wins", { name });
  return { title, lines: [own, solved ? "" : t("verdict.nobody")], won: mine };
}

/**
 * @param {wire.Room} room
 * @param {wire.Ended} ended
 */
function sharing(room, ended) {
  if (!room.daily) {
    const replay = ended.saved && h("a", linkTo(`results/${ended.result}`), t("replay.watch"));
    return keepsakes(room.game, ended, replay);
  }
  const table = h("a", linkTo(`daily/${room.game}?date=${room.daily}`), t("daily.table"));
  const { game, daily } = room;
  const share = h("div");
  // What is shared is the try that counted, which a practice run is not.
  fetchJSON(`api/daily/${game}?date=${daily}&limit=1&player=${connection.player}`).then(
    (/** @type {wire.DailyTable} */ { own }) => own?.result && share.append(dailyShare(games[game], daily, own)),
    () => {}, // the day's page has it too
  );
  return [share, h("p", { class: "links" }, table), !ended.solution && h("p", { class: "aside" }, t("error.closed"))];
}

/**
 * Says how things stand for someone who is not racing: while the others finish,
 * and at the end, with the way into the next round.
 *
 * @param {() => wire.Room} room
 * @returns {Part & { more: HTMLElement }} `more` has the challenge link and the statistics
 */
export function verdict(room) {
  const [text, next, upcoming] = [
    h("div", { role: "status" }),
    h("div", { class: "next" }),
    h("p", { class: "aside" }),
  ];
  const scores = h("div");
  const [share, stats] = [h("div", { class: "stack" }), h("div")];
  const el = h("section", { class: "card verdict" }, text, scores, next, upcoming);
  const more = h("section", { class: "card afterword", hidden: true }, share, stats);

  /** @type {string | false} */
  let statsFor = false;
  async function showStats() {
    const { game, category } = room();
    const entry = (await fetchProfile()).stats.find((entry) => entry.game === game && entry.category === category);
    stats.replaceChildren(h("h3", {}, t("stats.title")), statsFigures(entry));
  }

  return {
    el,
    more,
    update() {
      const now = room();
      const { title, lines, won } = words(now);
      // Solo passes through "over but not yet saved" too quickly to read.
      el.hidden = isRacing(now) || (!now.ended && (now.solo || ![title, ...lines].some(Boolean)));
      el.classList.toggle("won", won);
      redraw(text, [title, lines, now.ended?.interrupted], () => [
        title && h("h2", {}, title),
        ...lines.map((line) => line && h("p", {}, line)),
        now.ended?.interrupted && h("p", { class: "interruption" }, t("verdict.interrupted")),
      ]);
      const { ended } = now;
      more.hidden = !ended && !(now.solo && isHost(now));
      // Statistics are fetched when a solo game begins, and again when a result has changed them.
      const due = !more.hidden && connection.player in now.boards && (ended?.result ?? "before");
      if (due && due !== statsFor) showStats().catch(() => {}); // the home page has them too
      statsFor = due;
      if (!ended) return;
      redraw(scores, now.scores, () => scoreTable(now));
      const { shows, build } = nextRound(now);
      redraw(next, shows, build);
      const change = () => document.getElementById("settings")?.scrollIntoView({ behavior: "smooth" });
      redraw(upcoming, [describe(now.next), isHost(now)], () => [
        `${t("verdict.next", { puzzle: describe(now.next) })} `,
        isHost(now) && !now.quick && button(t("verdict.change"), change, { kind: "link" }),
      ]);
      redraw(share, ended.result, () => [
        ...sharing(now, ended),
        !ended.saved && h("p", { class: "problem" }, t("verdict.unsaved")),
      ]);
    },
  };
}
