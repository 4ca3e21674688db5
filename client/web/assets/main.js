// Starts the page: it registers the games and the rooms' screens, draws, and connects.

import "./theme.js";
import { h, mount, part } from "./draw/dom.js";
import { watch } from "./draw/signal.js";
import { announcements } from "./feedback.js";
import { acceptDroppedFiles } from "./file-drop.js";
import { allGames } from "./games/games.js";
import { registerGames } from "./games/registry.js";
import { hasSwitched, isBigScreen, keepInCookie, savedName, savedToken, suggestName } from "./identity.js";
import { rememberLastPlayed } from "./last-played.js";
import { lazy } from "./lazy.js";
import { atTheirTimes } from "./playback.js";
import { roomScreens } from "./preload.js";
import { isDuelling } from "./room-actions.js";
import { currentPage, currentScreen, currentTab, currentTitle, screensOfRooms } from "./screens/routes.js";
import { ask, connect, connection } from "./socket.js";
import { receive, resume, state } from "./state.js";
import { loadText, t } from "./text.js";
import { header } from "./ui/header.js";
import { toasts } from "./ui/toast.js";
import { reloadNow, reloadWhenDue, upgrade } from "./upgrade.js";

const raceReady = lazy(() => import("./screens/events/race-ready.js"));

const beckoning = lazy(() => import("./screens/group/beckoning.js"));

const main = part(() => () => {
  const waiting = upgrade.underWay && h("p", { class: "card notice", role: "status" }, t("error.outdated"));
  return h(
    "main",
    {},
    (state.calls.length > 0 || isDuelling()) && raceReady.get()?.raceReadyBanner({}),
    state.beckoned && beckoning.get()?.beckoningBanner({}),
    currentScreen() ?? waiting,
  );
});

/** Whether the page can reload without interrupting a round or a replay. */
function isBetweenRounds() {
  const phase = state.room?.phase;
  return phase !== "playing" && phase !== "countdown" && !currentPage()?.delaysReload;
}

/** Tells the server of a new name, including one that another tab has set, as Erase does. */
function followName() {
  let told = savedName.get();
  watch(savedName.get, (name) => {
    // The name of a player who has just taken over is not this socket's.
    const isOurs = !connection.token || savedToken.get() === connection.token;
    if (name !== told && isOurs) ask({ type: "rename", name }).catch(() => {}); // the next hello carries it
    told = name;
  });
}

function start() {
  if (isBigScreen) savedName.set(t("invite.screen"));
  else if (!savedName.get()) savedName.set(suggestName());
  document.body.append(...[() => header(currentTab()), () => main({}), () => toasts(0), announcements].map(mount));
  connect({ greeted: resume, message: atTheirTimes(receive, () => state.room) });
  watch(
    () => connection.token && connection.token === savedToken.get() && `${connection.token} ${savedName.get()}`,
    (known) => known && keepInCookie(),
  );
  watch(
    () => [currentTitle(), state.site.name || "Flagrace"].filter(Boolean).join(" · "),
    (title) => (document.title = title),
  );
  addEventListener("storage", () => hasSwitched() && location.reload());
  followName();
  rememberLastPlayed();
  acceptDroppedFiles();
  reloadWhenDue(isBetweenRounds);
}

registerGames(allGames);
Object.assign(roomScreens, screensOfRooms);
loadText().then(start, reloadNow);
