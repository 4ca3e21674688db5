// Ratings, wherever they are shown: beside a name, on a player's page, and as a table.

import { linkTo } from "../../address.js";
import { each, h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { seekDuel } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { dateText, textOf } from "../../text.js";
import { chart } from "../../ui/chart.js";
import { button } from "../../ui/controls.js";
import { card } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";

const t = textOf("duel");

/** A provisional rating has a question mark. @param {{ rating: number, provisional?: boolean }} rating */
export const ratingText = ({ rating, provisional }) => `\u2066${rating}${provisional ? "?" : ""}\u2069`;

/** @param {number} change */
export const changeText = (change) => `\u2066${change < 0 ? "−" : "+"}${Math.abs(change)}\u2069`;

/** @param {wire.Rivalry} rivalry */
const rivalRow = ({ player, name, won, lost }) =>
  h(
    "li",
    {},
    h("div", {}, h("a", linkTo(`players/${player}`), h("bdi", {}, name))),
    h("span", {}, t("duel.record", { won, lost })),
  );

/** One game's rating, its curve and the head-to-head records. @type {Part<{ path: string, rating: wire.Rating }>} */
export const ratingCard = part((props) => {
  /** @type {Resource<wire.Duels>} */
  const latest = resource(() => `${props().path}/duels/${props().rating.game}`);
  return () => {
    const [{ rating }, { duels = [], rivals = [] } = {}] = [props(), latest.value];
    const first = duels.at(-1);
    const ratings = first ? [first.rating - first.change, ...duels.map((duel) => duel.rating).reverse()] : [];
    const points = ratings.map((value, i) => /** @type {[number, number]} */ ([i, value]));
    const when = (/** @type {number} */ i) => dateText(duels[duels.length - Math.max(i, 1)].at);
    return card(
      { title: `${t(`${games[rating.game].name}.name`)} · ${t("duel.rating")} ${ratingText(rating)}`, kind: "rating" },
      h(
        "p",
        { class: "aside" },
        t("duel.count", { count: rating.duels }),
        " ",
        rating.provisional && t("duel.provisional"),
      ),
      latest.error && errorLine(latest.error),
      first && chart(t("duel.curve"), [{ points }], { x: when, y: String }),
      rivals.length > 0 && [
        h("h3", { class: "minor" }, t("duel.rivals")),
        h("ol", { class: "rows" }, each(rivals, "player", rivalRow)),
      ],
    );
  };
});

/** @param {wire.RatingRow} row */
const tableRow = (row) =>
  h(
    "li",
    { class: row.player === connection.player && "own" },
    h("span", { class: "rank" }, String(row.rank)),
    h("div", {}, h("a", linkTo(`players/${row.player}`), h("bdi", {}, row.name))),
    h("strong", {}, ratingText(row)),
  );

/** @type {Part<{ game: string }>} */
export const ratingTable = part((props) => {
  /** @type {Resource<{ rows: wire.RatingRow[] }>} */
  const table = resource(() => `api/ratings/${props().game}?limit=50`);
  return () =>
    card(
      { title: `${t(`${games[props().game].name}.name`)} · ${t("duel.ratings")}`, kind: "ratings" },
      table.error && errorLine(table.error),
      table.value?.rows.length ? h("ol", { class: "rows" }, each(table.value.rows, "player", tableRow)) : false,
      h("p", {}, t("duel.table")),
      button(t("home.duel"), () => seekDuel(props().game)),
    );
});
