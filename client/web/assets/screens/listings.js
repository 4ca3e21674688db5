import { fetchJSON, linkTo } from "../address.js";
import { h, redraw } from "../dom.js";
import { categoryName } from "../games/games.js";
import { isolated, t } from "../text.js";

const REFRESH_MS = 5000;

/** @param {wire.Listing} listing */
function row(listing) {
  const { code, host, players, phase, password } = listing;
  const racing = phase === "playing";
  const facts = [
    isolated(host),
    t("lobby.racers", { count: players }),
    racing && t("home.racingNow"),
    password && t("access.password"),
  ];
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, categoryName(listing)), h("small", {}, facts.filter(Boolean).join(" · "))),
    h(
      "a",
      { class: "button", "data-key": code, ...linkTo(`${racing ? "w" : "r"}/${code}`) },
      t(racing ? "invitation.watch" : "home.join"),
    ),
  );
}

/** The listed rooms, while there are any. @returns {Part} */
export function listings() {
  const rows = h("ol", { class: "rows" });
  const el = h("section", { class: "card", hidden: true }, h("h2", {}, t("home.rooms")), rows);
  let fetchedAt = -Infinity;
  /** @param {{ rooms: wire.Listing[] }} answer */
  function draw({ rooms }) {
    el.hidden = rooms.length === 0;
    redraw(rows, rooms, () => rooms.map(row));
  }
  return {
    el,
    tick() {
      if (document.hidden || performance.now() - fetchedAt < REFRESH_MS) return;
      fetchedAt = performance.now();
      fetchJSON("api/rooms").then(draw, () => {}); // the header already says when the server is away
    },
  };
}
