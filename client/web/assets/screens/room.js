import { serverNow } from "../clock.js";
import { h, setText, slot } from "../dom.js";
import { cue } from "../feedback.js";
import { categoryName } from "../games/games.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { arena } from "./arena.js";
import { chatCard } from "./chat.js";
import { lobby } from "./lobby.js";

/**
 * A room's screen is only shown while there is a room, so its parts may rely on one.
 *
 * @returns {wire.Room}
 */
const room = () => /** @type {wire.Room} */ (state.room);

/** @returns {Part} */
export function roomScreen() {
  const round = slot(h("div"));
  const between = slot(h("div"));
  const chat = chatCard(room); // one for the whole evening, so that a half-typed line survives
  return {
    el: h("div", { class: "room" }, round.el, between.el),
    update() {
      const { phase } = room();
      if (phase === "lobby") round.show("none", () => undefined);
      else if (phase === "countdown") round.show("countdown", countdown);
      else round.show(`round ${room().round}`, () => arena(room, chat.el));
      const waiting = phase === "lobby" || phase === "ended";
      between.show(waiting ? phase : "none", () => (waiting ? lobby(room, chat.el) : undefined));
      chat.update?.();
    },
    tick() {
      round.tick();
      between.tick();
    },
  };
}

/** @returns {Part} */
export function countdown() {
  const number = h("p", { class: "count", role: "timer" });
  const [planned, delay] = [room().startsAt, h("p", { class: "aside", role: "status" })];
  scrollTo(0, 0);
  return {
    el: h(
      "div",
      { class: "countdown" },
      h("h1", {}, t("room.getReady")),
      number,
      h("p", {}, categoryName(room())),
      delay,
    ),
    tick() {
      const left = String(Math.max(Math.ceil((room().startsAt - serverNow()) / 1000 - 0.05), 1));
      if (left !== number.textContent) cue("count");
      setText(number, left);
      setText(delay, room().startsAt > planned && !room().interrupted ? t("room.loading") : "");
    },
  };
}
