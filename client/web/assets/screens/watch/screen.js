// The Watch tab: the rooms that are listed.

import { fetchJSON, linkTo } from "../../address.js";
import { each, every, h, listen, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { categoryName } from "../../games/registry.js";
import { isolated, textOf } from "../../text.js";
import { actions, card, page, pageLink } from "../../ui/layout.js";
import { nameOf } from "../../ui/name.js";

const t = textOf("records");

const REFRESH_MS = 5000;

/** @param {wire.Listing} listing */
function row(listing) {
  const { code, host, players, phase, password } = listing;
  const racing = phase === "playing";
  const facts = [
    isolated(nameOf({ name: host })),
    t("room.racers", { count: players }),
    racing && t("home.racingNow"),
    password && t("access.password"),
  ];
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, categoryName(listing)), h("small", {}, facts.filter(Boolean).join(" · "))),
    h(
      "a",
      { class: "button", ...linkTo(`${racing ? "w" : "r"}/${code}`) },
      t(racing ? "invitation.watch" : "home.join"),
    ),
  );
}

/** @type {Part<Route>} */
export const screen = part(() => {
  const listed = signal(/** @type {wire.Listing[] | undefined} */ (undefined));
  function refresh() {
    if (document.hidden) return;
    // The header already says when the server is away.
    fetchJSON("api/rooms").then(
      (answer) => listed.set(answer.rooms),
      () => {},
    );
  }
  refresh();
  every(REFRESH_MS, refresh);
  listen(document, "visibilitychange", refresh);
  return () => {
    const rooms = listed.get();
    return page(
      "narrow",
      card(
        { title: t("home.rooms"), heading: "h1" },
        rooms?.length ? h("ol", { class: "rows" }, each(rooms, "code", row)) : rooms && h("p", {}, t("watch.none")),
        actions(pageLink("records", "cup", t("watch.best"))),
      ),
    );
  };
});
