// Starts the page, and picks the screen for its address.

import { route } from "./address.js";
import { changed, onChange } from "./changes.js";
import { h, slot } from "./dom.js";
import { announcements } from "./feedback.js";
import { homeScreen } from "./screens/home.js";
import { invitationScreen } from "./screens/invitation.js";
import { roomScreen } from "./screens/room.js";
import { connect, connection, isTelevision, savedName } from "./socket.js";
import { receive, resume, state } from "./state.js";
import { language, t, useLanguage } from "./text.js";
import { theme } from "./theme.js";
import { header } from "./ui/header.js";
import { failure } from "./ui/pages.js";
import { tickTimers } from "./ui/timer.js";
import { toasts } from "./ui/toast.js";

const top = slot(h("header"));
const screen = slot(h("main"));

/** @type {Record<string, (id: string, query: URLSearchParams) => Part>} */
const screens = {
  r: (code) => invitationScreen(code, "player"),
  w: (code) => invitationScreen(code, "spectator"),
  tv: (code) => invitationScreen(code, "spectator"),
  c: (code, query) => later(import("./screens/challenge.js").then((m) => () => m.challengeScreen(code, query))),
  results: (id) => later(import("./screens/replay.js").then((m) => () => m.replayScreen(id))),
  players: (id) => later(import("./screens/player.js").then((m) => () => m.playerScreen(id))),
  records: () => later(import("./screens/records.js").then((m) => m.recordsScreen)),
  daily: (game, query) =>
    later(import("./screens/daily.js").then((m) => () => m.dailyScreen(game, query.get("date") ?? ""))),
  identity: () => later(import("./screens/identity.js").then((m) => m.identityScreen)),
};

/**
 * A screen that a first game does not need, so it is fetched when it is opened.
 *
 * @param {Promise<() => Part>} loading
 * @returns {Part}
 */
function later(loading) {
  const content = slot(h("div"));
  let build = /** @type {(() => Part) | undefined} */ (undefined);
  loading
    .catch(() => () => ({ el: failure({ code: "offline" }) }))
    .then((loaded) => {
      build = loaded;
      changed();
    });
  return { ...content, update: () => build && content.show("loaded", build) };
}

/** These mark what is the viewer's own, so they wait to learn who that is. */
const personal = ["c", "results", "players", "records", "daily"];

function draw() {
  const look = `${language} ${theme}`;
  const { page, id } = route();
  top.show(look, header);
  if (personal.includes(page) && connection.state === "connecting") return;
  if (page === "r" && state.room?.code === id) return screen.show(`${look} room ${id}`, roomScreen);
  if (page === "tv" && state.room?.code === id) {
    return screen.show(`${look} television`, () =>
      later(import("./screens/television.js").then((m) => m.televisionScreen)),
    );
  }
  const build = Object.hasOwn(screens, page) ? screens[page] : homeScreen;
  screen.show(`${look} ${page} ${id} ${location.search}`, () => build(id, new URLSearchParams(location.search)));
}

await useLanguage().catch(() => {}); // English is already here
if (isTelevision) {
  savedName.set(t("invite.screen"));
} else if (!savedName.get()) {
  const names = t("name.suggestions").split(",");
  savedName.set(`${names[Math.floor(Math.random() * names.length)]} ${10 + Math.floor(Math.random() * 90)}`);
}
document.body.append(top.el, screen.el, toasts, announcements);
onChange(draw);
connect({ greeted: resume, message: receive });
setInterval(() => [screen.tick(), tickTimers()], 100);
changed();
