// The room for a television or a stream. It needs no input.

import "../style/arena.css";
import "../style/lanes.css";
import "../style/party.css";
import "../style/television.css";
import { keepAwake } from "../awake.js";
import { each, h, part } from "../draw/dom.js";
import { categoryName, describe } from "../games/games.js";
import { textOf, timeText } from "../text.js";
import { button } from "../ui/controls.js";
import { nameTag } from "../ui/name.js";
import { chatLog } from "./chat.js";
import { countdown, startsIn } from "./countdown.js";
import { qrPicture } from "./invite.js";
import { interruptionText, outcomeWords } from "./outcome.js";
import { champion, scoreTable, seriesName } from "./scores.js";
import { sharedURL } from "./share.js";
import { finalTime, followElapsed } from "./stopwatch.js";
import { wall } from "./wall.js";

const t = textOf("party");

/** @param {wire.Room} room */
function welcome({ members, next, settings, code }) {
  const players = members.filter(({ role }) => role === "player");
  return h(
    "div",
    { class: "welcome" },
    qrPicture(code),
    h("p", { class: "puzzle-name" }, describe(next), settings.series && ` · ${seriesName(settings.series)}`),
    h(
      "ul",
      {},
      each(
        players,
        ({ player }) => player,
        (member) => h("li", { class: member.ready && "ready" }, nameTag(member)),
      ),
    ),
  );
}

/** @type {Part<{ room: wire.Room }>} */
const clock = part((props) => {
  const elapsed = followElapsed(() => props().room);
  return () => h("span", { class: "gauge", role: "timer" }, timeText(finalTime(props().room, "") ?? elapsed(), 0));
});

const fullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/** @type {Part<{ room: wire.Room }>} */
export const screen = part((props) => {
  keepAwake();
  /** @type {wire.Line[] | undefined} */
  let said;
  return () => {
    const { room } = props();
    const { code, phase, round, nextAt } = room;
    // The racers can see this screen, so during a round lines may only go, as those of someone who erases do.
    const stays = (/** @type {wire.Line} */ { player, at }) =>
      room.chat?.some((line) => line.player === player && line.at === at);
    if (phase !== "playing") said = room.chat;
    else if (!said?.every(stays)) said = said?.filter(stays);
    const over = phase === "ended" && room.scores?.over;
    const title = room.ended && outcomeWords(room, champion(room)).title;
    return h(
      "div",
      { class: "television" },
      h(
        "div",
        { class: "hud" },
        room.racers.length > 0 && clock({ room }),
        h("h1", {}, title || (phase === "lobby" ? t("screen.join") : categoryName(room))),
        nextAt > 0 && startsIn({ instant: nextAt }),
        document.fullscreenEnabled && button(t("screen.full"), fullScreen, { icon: "expand", kind: "bare quiet" }),
      ),
      h(
        "div",
        { class: "middle" },
        phase === "lobby" && welcome(room),
        phase === "countdown" && countdown({ key: round, room }),
        over && h("div", { class: "finale" }, scoreTable(room)),
        !over && room.racers.length > 0 && wall({ key: round, room }),
      ),
      h(
        "div",
        { class: "margin" },
        h(
          "div",
          { class: "join" },
          phase !== "lobby" && qrPicture(code),
          h("p", { dir: "ltr" }, sharedURL(`r/${code}`).replace(/^https?:\/\//, "")),
          h("p", { class: "room-code" }, code),
        ),
        h("p", { class: "interruption" }, interruptionText(room)),
        h("div", {}, !over && scoreTable(room)),
        chatLog({ lines: said }),
      ),
    );
  };
});
