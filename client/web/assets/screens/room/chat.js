import { MAX_CHAT_LENGTH, REACTIONS } from "../../constants.js";
import { each, h, mount, onResize, part } from "../../draw/dom.js";
import { effect, watch } from "../../draw/signal.js";
import { ask } from "../../socket.js";
import { isRacing, may } from "../../state.js";
import { textOf } from "../../text.js";
import { button, fieldWithButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icon.js";
import { isNarrow } from "../../ui/layout.js";
import { isSendable } from "../../ui/length.js";
import { nameTag } from "../../ui/name.js";
import { reportButton, roomSubjects } from "../../ui/report.js";

const t = textOf("party");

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
          h(
            "p",
            {},
            nameTag(line),
            " ",
            h("bdi", { class: REACTIONS.some((text) => text === line.text) && "reaction" }, line.text),
          ),
      ),
    );
});

/** @param {() => wire.Room} room */
export function chatCard(room) {
  const { chat, phase, chatOff, settings } = room();
  // While teams race, what a racer says is for their own.
  const team = settings.play === "teams" && isRacing(room());

  /** @param {HTMLInputElement} input */
  async function say(input) {
    if (!isSendable(input, MAX_CHAT_LENGTH)) return;
    const text = input.value;
    if (text.trim()) await ask({ type: "chat", text, team });
    if (input.value === text) input.value = ""; // a refused line stays, to be sent again
  }

  const speaks = !chatOff || may(room(), "mute");
  return h(
    "section",
    { class: "card chat", hidden: !speaks && !chat },
    chatLog({ lines: chat }),
    speaks && [
      h(
        "div",
        { class: "reactions" },
        REACTIONS.map((text) => button(text, () => ask({ type: "chat", text, team }), { kind: "quiet" })),
      ),
      fieldWithButton({
        label: t(team ? "chat.team" : "chat.title"),
        attributes: { enterkeyhint: "send", dir: "auto" },
        action: t("chat.send"),
        options: { icon: "send", kind: "bare" },
        submit: say,
      }),
    ],
    chatOff && h("p", { class: "aside" }, t("chat.off")),
    speaks && phase === "playing" && !isRacing(room()) && h("p", { class: "aside" }, t("chat.held")),
    !chatOff && reportButton(roomSubjects(room())),
  );
}

/** The latest line as a button, which opens the chat. @type {Part<{ room: () => wire.Room }>} */
const chatLine = part((props) => () => {
  const { room } = props();
  const { chat, chatOff } = room();
  const latest = chat?.at(-1);
  if (chatOff && !latest && !may(room(), "mute")) return undefined;
  const open = () => openDialog(t("chat.title"), () => chatCard(room));
  return h(
    "button",
    { type: "button", class: "button chat chat-line", "aria-haspopup": "dialog", onclick: open },
    icon("chat"),
    h("span", { class: latest && "unseen" }, t("chat.title")),
    h("span", { "aria-live": "polite" }, latest && [nameTag(latest), " ", h("bdi", {}, latest.text)]),
  );
});

/**
 * A room's chat: a card, or on a phone one line. Call it in a setup. The card is mounted once and
 * moved between the lobby and the round, so that a half-typed line survives.
 *
 * @param {() => wire.Room} room
 * @returns {() => Child}
 */
export function roomChat(room) {
  const card = mount(() => chatCard(room));
  return () => (isNarrow() ? chatLine({ room }) : card);
}
