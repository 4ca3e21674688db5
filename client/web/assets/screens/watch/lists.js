// What else there is: the other live games, and the rooms that anyone may join.

import { linkTo } from "../../address.js";
import { each, h, part } from "../../draw/dom.js";
import { categoryName } from "../../games/registry.js";
import { polling, resource } from "../../resource.js";
import { isolated, listText, textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card } from "../../ui/layout.js";
import { nameOf } from "../../ui/name.js";

const t = textOf("story");

const ASK_EVERY_MS = 5000;
const MOST_NAMED = 3;

/** @param {wire.LiveGame[]} games @param {(game: wire.LiveGame) => void} choose */
export function otherGames(games, choose) {
  /** @param {wire.LiveGame} game */
  function row(game) {
    const { racers, count, title, kind } = game;
    const names =
      count > MOST_NAMED ? t("room.racers", { count }) : listText(racers.map((racer) => isolated(nameOf(racer))));
    const facts = [title ? isolated(title) : tOr(`watch.kind.${kind}`, ""), categoryName(game)].join(" · ");
    return h(
      "li",
      {},
      h("div", {}, h("strong", {}, names), h("small", {}, facts)),
      button(t("invitation.watch"), () => choose(game)),
    );
  }
  return games.length > 0 && card({ title: t("watch.others") }, h("ol", { class: "rows" }, each(games, "watch", row)));
}

/** @param {wire.Listing} listing */
function roomRow(listing) {
  const { code, host, players, phase, password } = listing;
  const facts = [
    isolated(nameOf({ name: host })),
    t("room.racers", { count: players }),
    phase === "playing" && t("home.racingNow"),
    password && t("access.password"),
  ];
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, categoryName(listing)), h("small", {}, facts.filter(Boolean).join(" · "))),
    h("a", { class: "button", ...linkTo(`r/${code}`) }, t("home.join")),
  );
}

export const openRooms = part(() => {
  const beat = polling(ASK_EVERY_MS);
  /** @type {Resource<{ rooms: wire.Listing[] }>} */
  const listed = resource(() => `api/rooms#${beat()}`);
  return () => {
    const { rooms = [] } = listed.value ?? {};
    return rooms.length > 0
      ? card({ title: t("home.rooms") }, h("ol", { class: "rows" }, each(rooms, "code", roomRow)))
      : undefined;
  };
});
