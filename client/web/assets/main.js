// Starts the page, and picks the screen for its address.

import { route } from "./address.js";
import { h, mount, part } from "./draw/dom.js";
import { watch } from "./draw/signal.js";
import { announcements } from "./feedback.js";
import { acceptDroppedFiles } from "./file-drop.js";
import { isBigScreen, keepInCookie, savedName, savedToken, suggestName } from "./identity.js";
import { rememberLastPlayed } from "./last-played.js";
import { lazy } from "./lazy.js";
import { roomScreens } from "./preload.js";
import { isDuelling } from "./room-actions.js";
import { homeScreen } from "./screens/home/screen.js";
import { ask, connect, connection } from "./socket.js";
import { receive, resume, state } from "./state.js";
import { loadText, t } from "./text.js";
import { header } from "./ui/header.js";
import { toasts } from "./ui/toast.js";
import { reloadNow, reloadWhenDue, upgrade } from "./upgrade.js";

const invitation = lazy(() => import("./screens/join/screen.js"));

/** @type {Record<string, Lazy<{ screen: Part<Route> }>>} */
const screens = {
  r: invitation,
  w: invitation,
  tv: invitation,
  c: lazy(() => import("./screens/challenge/screen.js")),
  results: lazy(() => import("./screens/replay/screen.js")),
  players: lazy(() => import("./screens/player/screen.js")),
  records: lazy(() => import("./screens/records/screen.js")),
  daily: lazy(() => import("./screens/daily/screen.js")),
  learn: lazy(() => import("./games/mines/learn/screen.js")),
  atlas: lazy(() => import("./games/maze/atlas/screen.js")),
  file: lazy(() => import("./games/mines/files/screen.js")),
  events: lazy(() => import("./screens/events/screen.js")),
  admin: lazy(() => import("./screens/admin/screen.js")),
  notice: lazy(() => import("./screens/notice/screen.js")),
  identity: lazy(() => import("./screens/device-link/screen.js")),
};

/** These mark what is the viewer's own, so they wait to learn who that is. */
const personal = ["c", "results", "players", "records", "daily", "atlas", "events"];

function screen() {
  const at = route();
  const room = ["r", "tv"].includes(at.page) && [state.room?.code, "-"].includes(at.id) && state.room;
  if (room) {
    const arranged = (room.queue && "queue") || (room.match && "match");
    const kind = at.page === "tv" ? "television" : arranged || (room.solo ? "solo" : "race");
    return roomScreens[kind].get()?.screen({ key: room.code, room });
  }
  if (!Object.hasOwn(screens, at.page)) return homeScreen({});
  const module = screens[at.page].get();
  if (personal.includes(at.page) && connection.state === "connecting") return undefined;
  // The atlas stays as it is from one country to the next, and so keeps the focus.
  return module?.screen({ ...at, key: at.page === "atlas" ? at.page : `${at.page}/${at.id}${at.search}` });
}

const calls = lazy(() => import("./screens/events/race-ready.js"));

const main = part(() => () => {
  const waiting = upgrade.underWay && h("p", { class: "card notice", role: "status" }, t("error.outdated"));
  return h(
    "main",
    {},
    (state.calls.length > 0 || isDuelling()) && calls.get()?.raceReadyBanner({}),
    screen() ?? waiting,
  );
});

/** A replay would lose its place, so it counts as a round. */
function isBetweenRounds() {
  const phase = state.room?.phase;
  return phase !== "playing" && phase !== "countdown" && !["results", "file"].includes(route().page);
}

/** Another tab may change the name, as Erase does, and this socket must not play on under the old one. */
function followName() {
  let told = savedName.get();
  watch(savedName.get, (name) => {
    if (name !== told) ask({ type: "rename", name }).catch(() => {}); // the next hello carries it
    told = name;
  });
}

function start() {
  if (isBigScreen) savedName.set(t("invite.screen"));
  else if (!savedName.get()) savedName.set(suggestName());
  document.body.append(...[header, () => main({}), toasts, announcements].map(mount));
  connect({ greeted: resume, message: receive });
  watch(
    () => connection.token && `${savedToken.get()} ${savedName.get()}`,
    (known) => known && keepInCookie(),
  );
  followName();
  rememberLastPlayed();
  acceptDroppedFiles();
  reloadWhenDue(isBetweenRounds);
}

loadText().then(start, reloadNow);
