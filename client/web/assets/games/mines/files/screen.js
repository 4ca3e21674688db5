// A replay from a file: to watch, to review and to race.

import { linkTo } from "../../../address.js";
import { h, part } from "../../../draw/dom.js";
import { createRoom } from "../../../room-actions.js";
import { replayViewer } from "../../../screens/replay/viewer.js";
import { textOf } from "../../../text.js";
import { button } from "../../../ui/controls.js";
import { actions, noticeCard } from "../../../ui/layout.js";
import { homeLink } from "../../../ui/pages.js";
import { openedReplay } from "./open.js";

const t = textOf("files");

/** @param {import("./open.js").OpenedReplay} opened */
function offer({ challenge, run: { recording, replay } }) {
  const settings = { game: replay.result.settings.game, ghost: { result: "", player: "", recording } };
  return [
    h("p", {}, t(recording ? "file.lead" : "file.tooLong")),
    actions(
      h("a", { class: "button", ...linkTo(`c/${challenge}`) }, t("file.board")),
      recording && button(t("file.race"), () => createRoom(settings, true), { kind: "primary", icon: "flag" }),
    ),
  ];
}

/** @type {Part<Route>} */
export const screen = part((props) => {
  const opened = openedReplay(props().id);
  return () => {
    if (!opened) {
      return noticeCard("Flagrace", h("p", {}, t("file.none")), homeLink());
    }
    const { replay, review } = opened.run;
    return replayViewer({ replay, review, search: props().search, offer: offer(opened) });
  };
});
