// The room in which a player waits for a rated duel, and may play alone meanwhile.

import "../../style/events.css";
import { fetchJSON } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { preloadGame } from "../../preload.js";
import { asPlayer, resource } from "../../resource.js";
import { leaveRoom } from "../../room-actions.js";
import { ask, connection } from "../../socket.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { actions, noticeCard } from "../../ui/layout.js";
import { keepAwake } from "../../wake-lock.js";
import { ratingText } from "../records/ratings.js";
import { resultCard } from "../result/card.js";
import { resultWords } from "../result/wording.js";
import { lanes } from "../round/lanes.js";
import { resignButton, roundView } from "../round/round.js";

const t = textOf("duel", "round");

/** @type {Part<{ room: wire.Room }>} */
export const screen = part((props) => {
  const { queue: game = "", settings: plain } = props().room;
  /** @type {Resource<wire.Profile>} */
  const profile = resource(() => `api/players/${connection.player}`);
  /** @type {Resource<wire.Settings>} */
  const ghost = resource(() => `api/me/ghost/${game}#${props().room.ended?.result}`);
  const hasGhost = () => Boolean(ghost.value && !ghost.error);
  keepAwake();
  preloadGame(plain).catch(() => {}); // the duel's own room asks again

  async function warmUp() {
    const settings = hasGhost()
      ? await fetchJSON(`api/me/ghost/${game}`, asPlayer())
      : { game, puzzle: plain.puzzle, onMine: "penalty" };
    await ask({ type: "configure", settings });
    await ask({ type: "start" });
  }

  const offer = () => button(t(hasGhost() ? "duel.ghost" : "duel.warmUp"), warmUp, { icon: "play" });
  return () => {
    const { room } = props();
    const rating = profile.value?.ratings?.find((own) => own.game === game);
    if (room.racers.length > 0) {
      const result = room.ended && resultCard(room, resultWords(room), { next: offer() });
      return h(
        "div",
        { class: "room" },
        h("p", { class: "seeking", role: "status" }, t("duel.stillSeeking")),
        roundView({
          lanes,
          key: room.round,
          room,
          restart: room.phase === "playing" ? resignButton("bare restart") : h("span", {}),
          result,
        }),
      );
    }
    return noticeCard(
      t("home.duel"),
      h("p", { class: "puzzle-name", role: "status" }, t("duel.seeking")),
      rating && h("p", {}, `${t("duel.rating")} `, h("strong", {}, ratingText(rating))),
      rating?.provisional && h("p", { class: "aside" }, t("duel.provisional")),
      h("p", {}, t("duel.rules")),
      actions(offer(), button(t("confirm.cancel"), leaveRoom)),
    );
  };
});
