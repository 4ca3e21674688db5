// Starts the page, and picks the screen for its address.

import { route } from "./address.js";
import { changed, onChange } from "./changes.js";
import { h, slot } from "./dom.js";
import { challengeScreen } from "./screens/challenge.js";
import { dailyScreen } from "./screens/daily.js";
import { homeScreen } from "./screens/home.js";
import { identityScreen } from "./screens/identity.js";
import { invitationScreen } from "./screens/invitation.js";
import { playerScreen } from "./screens/player.js";
import { recordsScreen } from "./screens/records.js";
import { replayScreen } from "./screens/replay.js";
import { roomScreen } from "./screens/room.js";
import { connect, connection, savedName } from "./socket.js";
import { receive, resume, state } from "./state.js";
import { language, t, useLanguage } from "./text.js";
import { theme } from "./theme.js";
import { header } from "./ui/header.js";
import { toasts } from "./ui/toast.js";

const top = slot(h("header"));
const screen = slot(h("main"));

/** @type {Record<string, (id: string, query: URLSearchParams) => Part>} */
const screens = {
  r: invitationScreen,
  c: challengeScreen,
  results: replayScreen,
  players: playerScreen,
  records: recordsScreen,
  daily: (game, query) => dailyScreen(game, query.get("date") ?? ""),
  identity: identityScreen,
};

/** These mark what is the viewer's own, so they wait to learn who that is. */
const personal = ["c", "results", "players", "records", "daily"];

function draw() {
  const look = `${language} ${theme}`;
  const { page, id } = route();
  top.show(look, header);
  if (personal.includes(page) && connection.state === "connecting") return;
  if (page === "r" && state.room?.code === id) return screen.show(`${look} room ${id}`, roomScreen);
  const build = Object.hasOwn(screens, page) ? screens[page] : homeScreen;
  screen.show(`${look} ${page} ${id} ${location.search}`, () => build(id, new URLSearchParams(location.search)));
}

await useLanguage().catch(() => {}); // English is already here
if (!savedName.get()) {
  const names = t("name.suggestions").split(",");
  savedName.set(`${names[Math.floor(Math.random() * names.length)]} ${10 + Math.floor(Math.random() * 90)}`);
}
document.body.append(top.el, screen.el, toasts);
onChange(draw);
connect({ greeted: resume, message: receive });
setInterval(screen.tick, 100);
changed();
