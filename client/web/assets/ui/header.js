import { assetURL, linkTo, route } from "../address.js";
import { ping } from "../clock.js";
import { h } from "../draw/dom.js";
import { languages } from "../languages.js";
import { connection } from "../socket.js";
import { state } from "../state.js";
import { chooseLanguage, language, t } from "../text.js";
import { switchTheme } from "../theme.js";
import { reloadBetweenRounds } from "../upgrade.js";
import { button } from "./controls.js";
import { preferencesButton } from "./preferences.js";
import { showError } from "./toast.js";

/** @param {{ target: HTMLSelectElement }} event */
function switchLanguage({ target }) {
  chooseLanguage(target.value).catch((error) => {
    target.value = language();
    showError(error);
    if (connection.state === "online") reloadBetweenRounds(); // the server no longer has this version's text
  });
}

/** @param {typeof connection.state | "unavailable"} link */
function troubleText(link) {
  if (connection.banned) return t(connection.banned.reason === "address" ? "site.barred" : "error.banned");
  if (link === "online" || link === "connecting") return "";
  return t(link === "full" ? "error.server_full" : `connection.${link}.why`);
}

function restartNote() {
  const { restartAt } = state.site;
  const time = restartAt && new Date(restartAt).toLocaleTimeString(language(), { timeStyle: "short" });
  return time ? h("p", { class: "restart", role: "status" }, t("site.restart", { time })) : undefined;
}

/** What the header makes way for: a big screen, or a board on a phone that lies on its side. */
function screenKind() {
  const [{ page, id }, { room }] = [route(), state];
  if (room?.code !== id) return undefined;
  return page === "tv" ? "television" : (room.phase === "playing" || room.phase === "ended") && "round";
}

export function header() {
  const socket = connection.resuming && connection.state === "online" ? "offline" : connection.state;
  const link = connection.available ? socket : "unavailable";
  const word = t(`connection.${connection.banned ? "blocked" : link === "full" ? "unavailable" : link}`);
  const options = Object.entries(languages).map(([code, name]) =>
    h("option", { value: code, lang: code, selected: code === language() }, name),
  );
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
        h("bdi", {}, state.site.name || "Flagrace"),
      ),
      h(
        "span",
        { class: "network" },
        h("span", { class: "connection", role: "status", "data-state": link, title: word }, h("span", {}, word)),
        link === "online" &&
          state.room &&
          h("span", { class: "ping", title: t("connection.ping") }, t("time.ms", { ms: ping.get() })),
      ),
      h("select", { "aria-label": t("header.language"), onchange: switchLanguage }, options),
      preferencesButton("bare quiet"),
      button(t("header.theme"), switchTheme, { icon: "theme", kind: "bare quiet" }),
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
