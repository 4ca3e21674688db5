// The room for a television or a stream. It needs no input.

import "../../style/round.css";
import "../../style/lanes.css";
import "../../style/party.css";
import "../../style/big-screen.css";
import { route } from "../../address.js";
import { each, every, h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { categoryName, describe } from "../../games/registry.js";
import { hidesCode } from "../../identity.js";
import { isolated, textOf, timeText, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { nameTag } from "../../ui/name.js";
import { sharedURL } from "../../ui/share.js";
import { keepAwake } from "../../wake-lock.js";
import { qrPicture } from "../lobby/invite.js";
import { racePodium } from "../result/podium.js";
import { champion, scoreTable, seriesName } from "../result/series-table.js";
import { tallyTable } from "../result/tally.js";
import { interruptionText, resultWords } from "../result/wording.js";
import { chatLog } from "../room/chat.js";
import { bySide, teamTag } from "../room/teams.js";
import { isWatchCode } from "../room/watch-code.js";
import { countdown, startsIn } from "../round/countdown.js";
import { finalTime, followElapsed } from "../round/stopwatch.js";
import { followRecap } from "../story/recap.js";
import { sceneOf } from "../story/sideline.js";
import { story } from "../story/story.js";
import { racerGrid } from "./racer-grid.js";

const t = textOf("party", "round");

/** Whether the screen may say how to join. @param {string} code */
const invites = (code) => !hidesCode.get() && !isWatchCode(code);

/** @param {wire.Member[]} players */
const names = (players) =>
  h(
    "ul",
    {},
    each(players, "player", (member) => h("li", { class: member.ready && "ready" }, nameTag(member))),
  );

/** @param {wire.Room} room */
function welcome({ members, next, settings, code }) {
  const players = members.filter(({ role }) => role === "player");
  return h(
    "div",
    { class: players.length > 12 || (settings.teams && players.length > 4) ? "welcome crowded" : "welcome" },
    invites(code) && qrPicture(code),
    h("p", { class: "puzzle-name" }, describe(next), settings.series && ` · ${seriesName(settings.series)}`),
    settings.teams
      ? h(
          "div",
          { class: "rosters" },
          Array.from({ length: settings.teams }, (_, i) =>
            h("div", {}, h("h2", {}, nameTag(teamTag(i + 1))), names(players.filter(({ team }) => team === i + 1))),
          ),
        )
      : names(players),
  );
}

/** @type {Part<{ room: wire.Room }>} */
const clock = part((props) => {
  const elapsed = followElapsed(() => props().room);
  return () => {
    const { room } = props();
    const left = room.phase === "playing" && room.endsAt > 0 && room.endsAt - room.startsAt - elapsed();
    return h(
      "span",
      { class: "stopwatch" },
      h("span", { class: "gauge", role: "timer" }, timeText(finalTime(room, "") ?? elapsed(), 0)),
      left !== false && h("span", { class: "time-left" }, t("arena.left", { time: timeText(left + 999, 0) })),
    );
  };
});

/** Why nothing is moving, or why the boards are not as the racers have them. @param {wire.Room} room */
function notice({ phase, nextAt, settings, members, host, quick, paused, scores }) {
  const { delayMs = 0 } = settings;
  if (phase === "playing") return tOr(`verdict.watch.${settings.watch}`, "", { seconds: delayMs / 1000 });
  const name = members.find(({ player }) => player === host)?.name;
  if (phase === "countdown" || nextAt > 0) return "";
  if (paused && !scores?.over) return t("series.paused");
  return name && !quick ? t("room.waitingFor", { name: isolated(name) }) : t("room.waitingForPlayers");
}

/** A table with more rows than this is shown a page at a time. */
const [TABLE_ROWS, PAGE_MS] = [8, 4000];

const fullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/** The standings alone on a transparent background, to lay over a stream. @type {Part<{ room: wire.Room }>} */
const overlay = part((props) => {
  document.documentElement.classList.add("clear"); // this tab shows nothing else
  return () => {
    const { room } = props();
    return h(
      "div",
      { class: "television overlay" },
      h("h1", { class: "unseen" }, t("arena.standings")),
      room.racers.length > 0 && story({ key: room.round, scene: () => sceneOf(bySide(props().room)), trackless: true }),
      room.racers.length > 0 && racerGrid({ key: `lanes ${room.round}`, room: { ...bySide(room), boards: {} } }),
    );
  };
});

/** @type {Part<{ room: wire.Room }>} */
export const screen = (props) => (new URLSearchParams(route().search).has("overlay") ? overlay(props) : whole(props));

/** @type {Part<{ room: wire.Room }>} */
const whole = part((props) => {
  keepAwake();
  /** @type {wire.Line[] | undefined} */
  let said;
  const [recap, turn] = [followRecap(() => props().room), signal(0)];
  watch(
    () => props().room.scores?.played,
    () => turn.set(0),
  );
  every(PAGE_MS, () => turn.set(turn.get() + 1));
  return () => {
    const { room } = props();
    const { code, phase, round, nextAt } = room;
    // The racers can see this screen, so during a round it shows no new chat. It still drops lines that have been erased.
    const stays = (/** @type {wire.Line} */ { player, at }) =>
      room.chat?.some((line) => line.player === player && line.at === at);
    if (phase !== "playing") said = room.chat;
    else if (!said?.every(stays)) said = said?.filter(stays);
    const { room: replayed, words, onPodium } = recap();
    const over = phase === "ended" && room.scores?.over && !replayed && !onPodium;
    const title = room.ended && resultWords(bySide(room), champion(room)).title;
    const best = room.ended && !replayed && onPodium && racePodium(bySide(room));
    const podium = best && h("div", { class: "finale" }, best);
    const pages = Math.ceil((room.scores?.table.length ?? 0) / TABLE_ROWS);
    const from = pages > 1 ? (turn.get() % pages) * TABLE_ROWS : 0;
    const table = scoreTable(room, (_, place) => place >= from && place < from + TABLE_ROWS);
    return h(
      "div",
      {
        class: invites(code) || room.scores || room.tally || said?.length ? "television" : "television wide",
        "data-phase": phase,
      },
      h(
        "div",
        { class: "hud" },
        room.racers.length > 0 && clock({ room }),
        h(
          "h1",
          {},
          title || (phase === "lobby" ? t(invites(code) ? "screen.join" : "lobby.guest") : categoryName(room)),
        ),
        h("p", { class: "notice-line", role: "status" }, replayed ? t("replay.link") : notice(room)),
        nextAt > 0 && startsIn({ instant: nextAt }),
        document.fullscreenEnabled && button(t("screen.full"), fullScreen, { icon: "expand", kind: "bare quiet" }),
      ),
      room.racers.length > 0 &&
        !over &&
        story({ key: round, scene: () => sceneOf(bySide(props().room)), note: words, trackless: true }),
      h(
        "div",
        { class: "middle" },
        phase === "lobby" && welcome(room),
        phase === "countdown" && countdown({ key: round, room }),
        over && h("div", { class: "finale" }, table),
        !over &&
          room.racers.length > 0 &&
          (podium || racerGrid({ key: `${round} ${Boolean(replayed)}`, room: replayed ?? bySide(room) })),
      ),
      h(
        "div",
        { class: "margin" },
        invites(code) &&
          h(
            "div",
            { class: "join" },
            phase !== "lobby" && qrPicture(code),
            h("p", { dir: "ltr" }, sharedURL("r/").replace(/^https?:\/\//, ""), h("span", { class: "whole" }, code)),
            h("p", { class: "room-code" }, code),
          ),
        h("p", { class: "interruption" }, interruptionText(room)),
        h("div", {}, room.scores ? !over && table : tallyTable(room, TABLE_ROWS)),
        chatLog({ lines: said }),
      ),
    );
  };
});
