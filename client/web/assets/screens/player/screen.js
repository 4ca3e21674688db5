import { h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { textOf } from "../../text.js";
import { card, page, stack } from "../../ui/layout.js";
import { pagedList, pagedResource } from "../../ui/paged-list.js";
import { errorLine } from "../../ui/pages.js";
import { nameSubject, reportButton } from "../../ui/report.js";
import { ratingCard } from "../records/ratings.js";
import { ownData } from "./own-data.js";
import { statsList, summaryRows } from "./stats.js";
import { trendCard } from "./trend.js";

const t = textOf("records");

/** @type {Part<Route>} */
export const screen = part((props) => {
  const path = `api/players/${encodeURIComponent(props().id)}`;
  /** @type {Resource<wire.Profile>} */
  const profile = resource(() => path);
  /** @type {Pages<wire.History>} */
  const history = pagedResource(() => `${path}/results?limit=50`);
  return () => {
    const own = props().id === connection.player;
    const results = history.all().flatMap((page) => page.results);
    const name = profile.value?.name || t(own ? "home.me" : "player.unknown");
    const stats = card(
      {},
      profile.error && errorLine(profile.error),
      profile.value && [h("h1", {}, h("bdi", {}, name)), statsList(profile.value.stats, "h2")],
      !own && Boolean(profile.value?.name) && reportButton([nameSubject(name, { player: props().id })]),
    );
    const ratings = profile.value?.ratings?.map((rating) => rating.duels > 0 && ratingCard({ path, rating }));
    const trend = profile.value?.stats.some(({ timed }) => timed > 0) && trendCard({ path, profile: profile.value });
    return page(
      "columns profile",
      stack(
        stats,
        ratings,
        own && Object.values(games).map((game) => game.playerCard?.get()?.playerCard({})),
        trend,
        own && ownData({}),
      ),
      card(
        { title: t("player.history") },
        pagedList(
          history,
          summaryRows(results),
          t(own || !profile.value?.stats.length ? "player.empty" : "player.private"),
        ),
      ),
    );
  };
});
