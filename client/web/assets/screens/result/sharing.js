import { h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { t } from "../../text.js";
import { pageLink } from "../../ui/layout.js";
import { shareButton } from "../../ui/share.js";
import { challengeURL, dailyLine } from "./links.js";

/** The viewer's daily try that counts, once a round of that puzzle has ended. It need not be this round. @param {() => wire.Room} room */
export function ownDailyTry(room) {
  /** @type {Resource<wire.DailyTable>} */
  const day = resource(() => {
    const { daily, game, ended } = room();
    return daily && ended ? `api/daily/${game}?date=${daily}&limit=1&player=${connection.player}` : "";
  });
  return () => (day.value?.own?.result ? day.value.own : undefined);
}

/** The buttons under a result that pass it on, and that show it again or among the day's. @type {Part<{ room: wire.Room }>} */
export const sharing = part((props) => {
  const ownTry = ownDailyTry(() => props().room);
  return () => {
    const [{ game, daily, ended }, counted] = [props().room, ownTry()];
    const text = daily ? counted && dailyLine(games[game], daily, counted) : ended?.challenge && challengeURL(ended);
    const onward = daily
      ? pageLink(`daily/${game}?date=${daily}`, "cup", t("daily.table"))
      : ended?.saved && ended.challenge && pageLink(`results/${ended.result}`, "play", t("replay.link"));
    return h("div", { class: "tiled" }, text && shareButton({ label: t("share.button"), text }), onward);
  };
});
