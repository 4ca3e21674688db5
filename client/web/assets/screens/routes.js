// Which screen each address shows.
import { route } from "../address.js";
import { games } from "../games/registry.js";
import { lazy } from "../lazy.js";
import { connection } from "../socket.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { homeScreen } from "./home/screen.js";

/** @type {RoomScreens} */
export const screensOfRooms = {
  solo: lazy(() => import("./room/solo.js")),
  party: lazy(() => import("./room/party.js")),
  queue: lazy(() => import("./room/duel-queue.js")),
  match: lazy(() => import("./room/match.js")),
  bigScreen: lazy(() => import("./watch/big-screen.js")),
};

const join = lazy(() => import("./join/screen.js"));
const identity = lazy(() => import("./identity/screen.js"));
const player = lazy(() => import("./player/screen.js"));

/** The shared pages, by the first part of their address. @type {Record<string, Page>} */
const pages = {
  r: { module: join, tab: "play", title: "invitation.title" },
  w: { module: join, tab: "watch", title: "invitation.toWatch" },
  tv: { module: join, title: "invite.screen" },
  c: { module: lazy(() => import("./challenge/screen.js")), tab: "play", title: "challenge.title", personal: true },
  daily: { module: lazy(() => import("./daily/screen.js")), tab: "play", title: "recent.daily", personal: true },
  records: { module: lazy(() => import("./records/screen.js")), tab: "play", title: "records.title", personal: true },
  watch: { module: lazy(() => import("./watch/screen.js")), tab: "watch", title: "tab.watch", personal: true },
  results: {
    module: lazy(() => import("./replay/screen.js")),
    tab: "watch",
    title: "replay.link",
    personal: true,
    delaysReload: true,
  },
  friends: { module: lazy(() => import("./friends/screen.js")), tab: "friends", title: "tab.friends", personal: true },
  events: { module: lazy(() => import("./events/screen.js")), tab: "friends", title: "events.title", personal: true },
  g: { module: lazy(() => import("./group/screen.js")), tab: "friends", title: "tab.friends", personal: true },
  learn: { module: lazy(() => import("./learn/screen.js")), tab: "learn", title: "tab.learn" },
  me: { module: player, tab: "me", title: "home.me", personal: true },
  players: { module: player, title: "name.unnamed", personal: true },
  identity: { module: identity, tab: "me", title: "home.me" },
  admin: { module: lazy(() => import("./admin/screen.js")) },
  notice: { module: lazy(() => import("./notice/screen.js")), title: "site.notice" },
};

/** The shared page or game's page at the current address, or nothing for the home page. */
export function currentPage() {
  const { page, id } = route();
  const ofGames = Object.values(games).map((game) => game.pages ?? {});
  // A game may have pages below a shared one, as its lessons are below the Learn tab.
  const tables = id ? [...ofGames, pages] : [pages, ...ofGames];
  const name = page === "events" && !id ? "friends" : page === "players" && id === connection.player ? "me" : page;
  return tables.find((table) => Object.hasOwn(table, name))?.[name];
}

/** The room that the address shows, if this tab is in it. */
function currentRoom() {
  const { page, id } = route();
  return ["r", "tv"].includes(page) && [state.room?.code, "-"].includes(id) && state.room;
}

/** @returns {Tab | undefined} */
export const currentTab = () => (currentPage() ?? { tab: /** @type {const} */ ("play") }).tab;

/** What the browser's tab says before the site's name. */
export function currentTitle() {
  const [room, key] = [currentRoom(), currentPage()?.title];
  return room ? t(`${games[room.settings.game ?? ""].name}.name`) : key && t(key);
}

/** The screen for the current address, or nothing while it is being fetched. */
export function currentScreen() {
  const [at, room] = [route(), currentRoom()];
  if (connection.signedOut) return identity.get()?.screen(at);
  if (room) {
    const arranged = (room.queue && "queue") || (room.match && "match");
    const kind = at.page === "tv" ? "bigScreen" : arranged || (room.solo ? "solo" : "party");
    return screensOfRooms[kind].get()?.screen({ key: room.code, room });
  }
  const page = currentPage();
  if (!page) return homeScreen({});
  const module = page.module.get();
  if (page.personal && connection.state === "connecting") return undefined;
  return module?.screen({ ...at, key: page.keepsState ? at.page : `${at.page}/${at.id}${at.search}` });
}
