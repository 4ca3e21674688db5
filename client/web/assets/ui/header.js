import { assetURL, linkTo, route } from "../address.js";
import { ping } from "../clock.js";
import { h, part } from "../draw/dom.js";
import { connection } from "../socket.js";
import { state } from "../state.js";
import { language, t } from "../text.js";
import { icon } from "./icon.js";
import { preferencesButton } from "./preferences.js";

/** A round trip that takes longer than this is felt in play, and so is shown. */
const SLOW_MS = 400;

/** @type {[tab: Tab, path: string, picture: Parameters<typeof icon>[0]][]} */
const TABS = [
  ["play", "", "flag"],
  ["watch", "watch", "eye"],
  ["friends", "friends", "people"],
  ["learn", "learn", "bulb"],
  ["me", "me", "person"],
];

/** @param {typeof connection.state | "unavailable"} link */
function troubleText(link) {
  if (connection.banned) return t(connection.banned.reason === "address" ? "site.barred" : "error.banned");
  if (link === "online" || link === "connecting" || connection.signedOut) return "";
  return t(link === "full" ? "error.server_full" : `connection.${link}.why`);
}

function restartNote() {
  const { restartAt } = state.site;
  const time = restartAt && new Date(restartAt).toLocaleTimeString(language(), { timeStyle: "short" });
  return time ? h("p", { class: "restart", role: "status" }, t("site.restart", { time })) : undefined;
}

/** What the header makes way for: a big screen, a round, or its result. */
function screenKind() {
  const [{ page, id, search }, { room }] = [route(), state];
  if (page === "tv") return "television";
  if (page === "events" && new URLSearchParams(search).has("screen")) return "display";
  if (page !== "r" || !room || ![room.code, "-"].includes(id) || room.phase === "lobby") return undefined;
  return room.phase === "ended" ? "result" : "round";
}

/** It is a part so that a room's news does not draw it again. @type {Part<{ current?: Tab }>} */
const tabs = part((props) => () => {
  const links = TABS.map(([tab, path, picture]) =>
    h("a", { ...linkTo(path), "aria-current": tab === props().current && "true" }, icon(picture), t(`tab.${tab}`)),
  );
  return h("nav", { class: "tabs", "aria-label": t("tab.all") }, links);
});

/** @param {Tab} [current] the tab that the screen belongs to */
export function header(current) {
  const socket = connection.resuming && connection.state === "online" ? "offline" : connection.state;
  const link = connection.available ? socket : "unavailable";
  const word = t(`connection.${connection.banned ? "blocked" : link === "full" ? "unavailable" : link}`);
  const slow = link === "online" && state.room && ping.get() > SLOW_MS;
  const hidden = ((link === "online" || link === "connecting") && !slow) || connection.signedOut;
  return h(
    "header",
    { "data-over": screenKind() },
    h(
      "div",
      { class: "top" },
      h(
        "a",
        { class: "brand", ...linkTo("") },
        h("img", { src: assetURL("img/logo.svg"), alt: "" }),
        h("bdi", { translate: "no" }, state.site.name || "Flagrace"),
      ),
      tabs({ current }),
      h("span", { class: "connection", "data-state": link, hidden }, slow ? t("time.ms", { ms: ping.get() }) : word),
      preferencesButton("bare quiet"),
    ),
    h(
      "p",
      { class: "trouble", role: "alert" },
      screenKind() === "television" && link === "offline" ? word : troubleText(link),
      connection.banned && state.site.notice && [" ", h("a", linkTo("notice"), t("site.notice"))],
    ),
    restartNote(),
  );
}
