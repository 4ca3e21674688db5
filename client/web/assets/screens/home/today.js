import { linkTo } from "../../address.js";
import { today } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { runningDailyTry } from "../../last-played.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { outcomeText, t } from "../../text.js";
import { icon } from "../../ui/icon.js";
import { card, titleBar } from "../../ui/layout.js";

/** It is a part so that the ticking clock redraws only this link. @type {Part<{ game: Game, own?: wire.Row }>} */
const dailyLink = part((props) => () => {
  const { game, own } = props();
  const [running, tried] = [runningDailyTry(game.name), own && own.status !== "playing"];
  const outcome = running ? t("daily.continue") : own ? outcomeText(own) : t("today.open");
  return h(
    "a",
    { class: "button daily", "data-status": own?.status, ...linkTo(`daily/${game.name}`) },
    icon(tried ? "tick" : "day"),
    h("span", {}, t(`${game.name}.daily`), " ", h("small", {}, outcome)),
  );
});

/** Today's puzzles, with a tick on each that has been tried, and the streak of days. */
export const todayCard = part(() => {
  /** @type {Resource<wire.Days>} */
  const days = resource(() => connection.player && `api/me/days#${today()}`);
  return () => {
    const { streak = 0, today: tries = {} } = days.value ?? {};
    return card(
      { kind: "today" },
      titleBar(
        h("h2", {}, t("today.title")),
        streak > 0 && h("span", { class: "badge streak" }, t("today.streak", { count: streak })),
      ),
      h(
        "div",
        { class: "tiled" },
        Object.values(games).map((game) => dailyLink({ game, own: tries[game.name] })),
      ),
    );
  };
});
