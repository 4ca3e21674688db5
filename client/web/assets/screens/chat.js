import { each, h, onResize, part } from "../draw/dom.js";
import { effect, watch } from "../draw/signal.js";
import { ask } from "../socket.js";
import { isHost, isRacing } from "../state.js";
import { textOf } from "../text.js";
import { button, entry } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameTag } from "../ui/name.js";
import { lockSwitch } from "./access.js";
import { memberLists } from "./members.js";

const t = textOf("party");

const REACTIONS = ["👏", "🔥", "😂", "😱", "💥", "❤️"];
/** A reader who is within this many pixels of the last line is following the talk. */
const NEAR_END = 30;

/** What has been said. It follows the latest line, unless the reader has scrolled up. @type {Part<{ lines?: wire.Line[] }>} */
export const chatLog = part((props) => {
  /** @type {HTMLElement} */
  let log;
  /** Where the reader is, or Infinity at the end. A log that has been hidden or moved forgets. */
  let top = Infinity;
  const restore = () => log.scrollTo(0, Math.min(top, log.scrollHeight));
  function onscroll() {
    if (log.clientHeight === 0) return;
    top = log.scrollTop + log.clientHeight >= log.scrollHeight - NEAR_END ? Infinity : log.scrollTop;
  }
  effect(() => onResize(log, restore));
  watch(
    () => props().lines,
    () => top === Infinity && restore(),
  );
  return () =>
    h(
      "div",
      { class: "said", role: "log", tabindex: 0, "aria-label": t("chat.title"), onscroll, ref: (el) => (log = el) },
      each(
        props().lines ?? [],
        ({ player, at }) => `${player} ${at}`,
        (line) =>
          h("p", {}, nameTag(line), " ", h("bdi", { class: REACTIONS.includes(line.text) && "reaction" }, line.text)),
      ),
    );
});

/** @param {HTMLInputElement} input */
async function say(input) {
  const text = input.value;
  if (text.trim()) await ask({ type: "chat", text });
  if (input.value === text) input.value = ""; // a refused line stays, to be sent again
}

/** @param {() => wire.Room} room */
export function chatCard(room) {
  const { chat, phase } = room();
  const showPeople = () =>
    void openDialog(t("access.title"), () => [memberLists(room()), !room().quick && lockSwitch(room())]);
  return h(
    "section",
    { class: "card chat" },
    chatLog({ lines: chat }),
    h(
      "div",
      { class: "reactions" },
      REACTIONS.map((text) => button(text, () => ask({ type: "chat", text }), { kind: "quiet" })),
    ),
    entry({
      label: t("chat.title"),
      attributes: { maxlength: 200, enterkeyhint: "send", dir: "auto" },
      action: t("chat.send"),
      options: { icon: "send", kind: "bare" },
      submit: say,
    }),
    phase === "playing" && !isRacing(room()) && h("p", { class: "aside" }, t("chat.held")),
    // The lobby has the list in view.
    isHost(room()) && phase !== "lobby" && button(t("access.title"), showPeople, { kind: "link", icon: "person" }),
  );
}
