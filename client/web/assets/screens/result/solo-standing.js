// Where a solo win stands: beside the player's best, today's others, and their own latest.

import { linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { savedLeaderboard } from "../../last-played.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { ordinalText, textOf, timeText } from "../../text.js";

const t = textOf("round");

const LATEST = 5;

/** For a ranked win. Its key must be the result. @type {Part<{ room: wire.Room, bestMs: number }>} */
export const soloStanding = part((props) => {
  const { game, category } = props().room;
  /** @type {Resource<wire.Table>} */
  const today = resource(() => `api/leaderboards/${game}/${category}?period=day&limit=1&player=${connection.player}`);
  /** @type {Resource<wire.Trend>} */
  const trend = resource(() => `api/players/${connection.player}/trend/${game}/${category}?last=${LATEST}`);

  /** @param {string} label @param {Child} value */
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value || "–"));

  function todaysPlace() {
    const rank = today.value?.own?.rank;
    const link = linkTo("records");
    /** @param {Event} event */
    function onclick(event) {
      savedLeaderboard().set({ game, category, period: "day" });
      link.onclick(event);
    }
    return rank ? h("a", { ...link, onclick, title: t("records.title") }, ordinalText(rank)) : false;
  }

  return () => {
    const latest = trend.value?.points.map(({ values }) => h("span", {}, timeText(values.timeMs, 1)));
    return h(
      "dl",
      { class: "figures standing" },
      figure(t("stats.best"), props().bestMs > 0 && timeText(props().bestMs)),
      figure(t("today.title"), todaysPlace()),
      figure(t("solo.latest"), latest),
    );
  };
});
