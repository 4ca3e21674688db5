import { h } from "../dom.js";
import { ask } from "../socket.js";
import { isHost, isRacing } from "../state.js";
import { t } from "../text.js";
import { button, openDialog } from "../ui/controls.js";
import { nameTag } from "../ui/name.js";
import { lockSwitch } from "./access.js";
import { memberLists } from "./members.js";

const REACTIONS = ["👏", "🔥", "😂", "😱", "💥", "❤️"];

/**
 * What has been said. Lines are added and not redrawn, so a screen reader reads only the new ones.
 *
 * @param {() => wire.Room} room
 * @returns {Part}
 */
export function chatLog(room) {
  const el = h("div", { class: "said", role: "log", tabindex: 0, "aria-label": t("chat.title") });
  /** @type {Map<string, HTMLElement>} */
  let shown = new Map();
  /** @type {wire.Line[] | undefined} */
  let drawn;
  /** @param {wire.Line} line */
  const draw = (line) =>
    h("p", {}, nameTag(line), " ", h("bdi", { class: REACTIONS.includes(line.text) ? "reaction" : "" }, line.text));
  return {
    el,
    update() {
      const { chat } = room();
      if (chat === drawn) return;
      drawn = chat;
      const following = el.scrollTop + el.clientHeight >= el.scrollHeight - 30;
      const key = (/** @type {wire.Line} */ line) => `${line.player} ${line.at}`;
      const next = new Map((chat ?? []).map((line) => [key(line), shown.get(key(line)) ?? draw(line)]));
      for (const [name, row] of shown) if (!next.has(name)) row.remove();
      for (const [i, row] of [...next.values()].entries())
        if (el.children[i] !== row) el.insertBefore(row, el.children[i]);
      shown = next;
      if (following) el.scrollTop = el.scrollHeight;
    },
  };
}

/**
 * @param {() => wire.Room} room
 * @returns {Part}
 */
export function chatCard(room) {
  const log = chatLog(room);
  const input = h("input", { maxlength: 200, autocomplete: "off", enterkeyhint: "send", dir: "auto" });
  async function say() {
    const text = input.value;
    if (text.trim()) await ask({ type: "chat", text });
    if (input.value === text) input.value = ""; // a refused line stays, to be sent again
  }
  const send = button(t("chat.send"), say, { icon: "send", kind: "bare" });
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && send.click());
  const showPeople = () =>
    openDialog(t("access.title"), () => [...memberLists(room()), !room().quick && lockSwitch(room())]);
  const people = button(t("access.title"), showPeople, { kind: "link", icon: "person" });
  const held = h("p", { class: "aside" }, t("chat.held"));
  return {
    el: h(
      "section",
      { class: "card chat" },
      log.el,
      h(
        "div",
        { class: "reactions" },
        REACTIONS.map((text) => button(text, () => ask({ type: "chat", text }), { kind: "quiet" })),
      ),
      h("div", { class: "field-row" }, h("label", { class: "field" }, h("span", {}, t("chat.title")), input), send),
      held,
      people,
    ),
    update() {
      held.hidden = room().phase !== "playing" || isRacing(room());
      people.hidden = !isHost(room()) || room().phase === "lobby"; // the lobby has the list in view
      log.update?.();
    },
  };
}
