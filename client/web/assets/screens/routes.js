// Which screen each address shows.
import { route } from "../address.js";
import { games } from "../games/registry.js";
import { lazy } from "../lazy.js";
import { connection } from "../socket.js";
import { state } from "../state.js";
import { homeScreen } from "./home/screen.js";

/** @type {RoomScreens} */
export const screensOfRooms = {
  solo: lazy(() => import("./room/solo.js")),
  party: lazy(() => import("./room/party.js")),
  queue: lazy(() => import("./room/duel-queue.js")),
  match: lazy(() => import("./room/match.js")),
  bigScreen: lazy(() => import("./watch/big-screen.js")),
};

const join = { module: lazy(() => import("./join/screen.js")) };

/** The shared pages, by the first part of their address. @type {Record<string, Page>} */
const pages = {
  r: join,
  w: join,
  tv: join,
  c: { module: lazy(() => import("./challenge/screen.js")), personal: true },
  results: { module: lazy(() => import("./replay/screen.js")), personal: true, delaysReload: true },
  players: { module: lazy(() => import("./player/screen.js")), personal: true },
  records: { module: lazy(() => import("./records/screen.js")), personal: true },
  daily: { module: lazy(() => import("./daily/screen.js")), personal: true },
  events: { module: lazy(() => import("./events/screen.js")), personal: true },
  admin: { module: lazy(() => import("./admin/screen.js")) },
  notice: { module: lazy(() => import("./notice/screen.js")) },
  identity: { module: lazy(() => import("./device-link/screen.js")) },
};

/** The shared page or game's page at the current address, or nothing for the home page. */
export function currentPage() {
  const name = route().page;
  const tables = [pages, ...Object.values(games).map((game) => game.pages ?? {})];
  return tables.find((table) => Object.hasOwn(table, name))?.[name];
}

/** The screen for the current address, or nothing while it is being fetched. */
export function currentScreen() {
  const at = route();
  const room = ["r", "tv"].includes(at.page) && [state.room?.code, "-"].includes(at.id) && state.room;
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
