import { fetchJSON, linkTo } from "../../address.js";
import { each, every, h, listen, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { categoryName } from "../../games/registry.js";
import { isolated, t } from "../../text.js";
import { card } from "../../ui/layout.js";

const REFRESH_MS = 5000;

/** @param {wire.Listing} listing */
function row(listing) {
  const { code, host, players, phase, password } = listing;
  const racing = phase === "playing";
  const facts = [
    isolated(host),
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

/** The listed rooms, while there are any. */
export const publicRooms = part(() => {
  const rooms = signal(/** @type {wire.Listing[]} */ ([]));
  function refresh() {
    if (document.hidden) return;
    // The header already says when the server is away.
    fetchJSON("api/rooms").then(
      (answer) => rooms.set(answer.rooms),
      () => {},
    );
  }
  refresh();
  every(REFRESH_MS, refresh);
  listen(document, "visibilitychange", refresh);
  return () =>
    rooms.get().length > 0 &&
    card({ title: t("home.rooms") }, h("ol", { class: "rows" }, each(rooms.get(), "code", row)));
});
