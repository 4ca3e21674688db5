// The group's own puzzle of the day.

import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { write } from "../../resource.js";
import { joinRoom } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { dateText, numberText, outcomeText, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card, folded } from "../../ui/layout.js";

const t = textOf("groups");

/** @param {wire.Row[]} tries @param {boolean} open whether the day is over, so that their replays give nothing away */
const tryList = (tries, open) =>
  h(
    "ol",
    { class: "rows" },
    each(tries, "player", (row) =>
      h(
        "li",
        { class: row.player === connection.player && "own", "data-status": row.status },
        h("span", { class: "rank" }, numberText(row.rank ?? 0, 0)),
        h("div", {}, h("bdi", { translate: "no" }, row.name)),
        h("span", { class: "outcome" }, outcomeText(row)),
        open && h("a", linkTo(`results/${row.result}`), t("replay.link")),
      ),
    ),
  );

/** @param {groups.Live} live */
export function dailyCard({ group: { today, yesterday, game }, path }) {
  if (!today) return undefined;
  const tried = today.tries.some(({ player }) => player === connection.player);
  const play = async () => joinRoom((await write("POST", `${path}/daily`)).room, "player");
  return card(
    { title: t("group.daily"), kind: "group-daily" },
    !tried &&
      button(t("group.daily.play", { game: t(`${/** @type {Game["name"]} */ (game)}.name`) }), play, { icon: "day" }),
    today.tries.length > 0 && tryList(today.tries, false),
    h("p", { class: "aside" }, t(tried ? "group.daily.next" : "group.daily.why", { time: dateText(today.endsAt) })),
    yesterday && folded(t("group.yesterday"), tryList(yesterday.tries, true)),
  );
}
