import { h } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { isRacing } from "../../state.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { nameTag } from "../../ui/name.js";
import { chatCard } from "../room/chat.js";
import { sharesBoards } from "../room/teams.js";
import { pingButton } from "./team-pointers.js";

const t = textOf("party");

/**
 * The bar above a shared board: its lives, "look here", and the chat, which a phone otherwise hides.
 *
 * @param {() => wire.Room} room
 */
export function teamBar(room) {
  if (!sharesBoards(room()) || !isRacing(room())) return false;
  const { boards, chat, chatOff, startsAt } = room();
  const { lives = 0 } = boards[connection.player];
  const latest = chat?.filter(({ at }) => at >= startsAt).at(-1);
  const talk = () => void openDialog(t("chat.title"), () => chatCard(room));
  return h(
    "div",
    { class: "team-bar" },
    lives > 0 &&
      h(
        "span",
        { class: "lives", role: "status" },
        h("span", { "aria-hidden": "true" }, lives > 3 ? `♥ ${lives}` : "♥".repeat(lives)),
        h("span", { class: "unseen" }, t("team.livesLeft", { lives })),
      ),
    h("p", { class: "latest" }, latest && [nameTag({ ...latest, name: latest.text })]),
    pingButton({ room: room() }),
    !chatOff && button(t("chat.title"), talk, { icon: "chat", kind: "bare talk" }),
  );
}
