// A player's page. The Me tab is the viewer's own.

import { h, part } from "../../draw/dom.js";
import { categoryName, games } from "../../games/registry.js";
import { savedName } from "../../identity.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { textOf } from "../../text.js";
import { card, page, pageLink, stack, titleBar } from "../../ui/layout.js";
import { medal, nextGoal } from "../../ui/medal.js";
import { nameOf, renameButton } from "../../ui/name.js";
import { errorLine } from "../../ui/pages.js";
import { nameSubject, reportButton } from "../../ui/report.js";
import { notYou } from "../identity/not-you.js";
import { passkeyOffer } from "../identity/passkeys.js";
import { ratingCard } from "../records/ratings.js";
import { historyCard } from "./history.js";
import { ownDataButton } from "./own-data.js";
import { statsFigures } from "./stats.js";
import { trendCard } from "./trend.js";
import { versusLine } from "./versus.js";
import { watchLink } from "./watch-link.js";

const t = textOf("records");

const WINS_WORTH_KEEPING = 5;

/** @param {wire.Stats} stats @param {boolean} own */
function categoryStats(stats, own) {
  const bestMs = stats.timed > 0 ? stats.bestMs : 0;
  const title = titleBar(h("h2", { class: "minor" }, categoryName(stats)), medal(stats, bestMs));
  return h("div", {}, title, statsFigures(stats), own && nextGoal(stats, bestMs));
}

/** @type {Part<{ player: string }>} */
const playerPage = part((props) => {
  const { player } = props();
  const path = `api/players/${encodeURIComponent(player)}`;
  /** @type {Resource<wire.Profile>} */
  const profile = resource(() => path);
  return () => {
    const [own, known] = [player === connection.player, profile.value];
    const name = own ? savedName.get() : known?.name ? nameOf(known) : t("player.unknown");
    const stats = card(
      {},
      (own || known) &&
        titleBar(h("h1", {}, h("bdi", { translate: "no" }, name)), own && renameButton(), own && notYou()),
      !own && known && versusLine({ player, name }),
      !own && watchLink({ player }),
      profile.error && errorLine(profile.error),
      own && h("div", { class: "tiled" }, pageLink("records", "cup", t("records.title")), ownDataButton()),
      known?.stats.map((entry) => categoryStats(entry, own)),
      !own && Boolean(known?.name) && reportButton([nameSubject(name, { player })]),
    );
    return page(
      "columns profile",
      stack(
        stats,
        own && known?.stats.some(({ timed }) => timed >= WINS_WORTH_KEEPING) && passkeyOffer({}),
        known?.ratings?.map((rating) => rating.duels > 0 && ratingCard({ path, rating })),
        known?.stats.some(({ timed }) => timed > 0) && trendCard({ path, profile: known }),
        own && Object.values(games).map((game) => game.playerCard?.get()?.playerCard({})),
      ),
      historyCard({ path, empty: t(own || !known?.stats.length ? "player.empty" : "player.private") }),
    );
  };
});

/** @type {Part<Route>} */
export const screen = part((props) => () => {
  const player = props().page === "me" ? connection.player : props().id;
  return player ? playerPage({ key: player, player }) : undefined;
});
