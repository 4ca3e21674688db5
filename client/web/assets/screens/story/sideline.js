// What a room's page adds for someone who only watches a round.

import { go } from "../../address.js";
import { serverNow } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { ask } from "../../socket.js";
import { forgetRoom, roleIn } from "../../state.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card } from "../../ui/layout.js";
import { cheerButtons } from "./cheers.js";
import { followRecap } from "./recap.js";
import { stage } from "./stage.js";
import { story } from "./story.js";

const t = textOf("story");

/** A room as it is now. @param {wire.Room} room @returns {Scene} */
export const sceneOf = (room) => ({ room, at: room.startsAt > 0 ? Math.max(serverNow() - room.startsAt, 0) : 0 });

/** @param {wire.Room} room */
async function followBehind({ code, match, event }) {
  await ask({ type: "leave" });
  forgetRoom(code);
  go(match && event ? `watch?event=${event}&behind` : `watch/${code}?behind`);
}

/** Its key must be the round. @type {Part<{ room: wire.Room }>} */
export const sideline = part((props) => {
  const recap = followRecap(() => props().room);
  const scene = () => sceneOf(props().room);
  return () => {
    const [{ room }, { room: replayed, words }] = [props(), recap()];
    const goesOn = room.scores?.over === false || Boolean(room.match && room.event);
    return card(
      { kind: "sideline" },
      story({ scene, note: words }),
      replayed && [h("span", { class: "badge" }, t("watch.moment")), stage({ room: replayed })],
      cheerButtons(room, (reaction) => ask({ type: "cheer", reaction })),
      goesOn && roleIn(room) === "spectator" && button(t("watch.behind"), () => followBehind(room), { kind: "link" }),
    );
  };
});
