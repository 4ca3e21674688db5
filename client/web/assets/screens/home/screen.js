import { assetURL, go, linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { games, savedOptions } from "../../games/registry.js";
import { hidesCode, offeredIdentity } from "../../identity.js";
import { runningDailyTry } from "../../last-played.js";
import { createRoom, joinRoom, leaveRoom, quickRace, seekDuel } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { state } from "../../state.js";
import { t } from "../../text.js";
import { button, checkFields, fieldWithButton } from "../../ui/controls.js";
import { helpButton } from "../../ui/help.js";
import { icon } from "../../ui/icon.js";
import { actions, fields, page } from "../../ui/layout.js";
import { isSendable } from "../../ui/length.js";
import { nameField } from "../../ui/name.js";
import { showError } from "../../ui/toast.js";
import { ownSummary } from "../player/stats.js";
import { publicRooms } from "./public-rooms.js";

/** The most characters that the field for a code or a link takes, so that its request is not too large for the server. */
const LONGEST_LINK = 4000;

/**
 * @param {string} path
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} label
 */
const pageLink = (path, picture, label) => h("a", { class: "button", ...linkTo(path) }, icon(picture), label);

/** @param {Game} game */
const linksToPages = ({ pages = {} }) =>
  Object.entries(pages).map(([path, { homeLink }]) => homeLink && pageLink(path, homeLink.icon, t(homeLink.label)));

/** The way back to a room that this tab is still in. */
function seated() {
  const { room } = state;
  // A solo game that is over, or not begun, is nothing to go back to.
  if (!room || (room.solo && !room.queue && !(room.phase === "playing" && room.startsAt > 0))) return false;
  const where = room.solo ? t("home.seated.solo") : t("home.seated", { code: hidesCode.get() ? "••••••" : room.code });
  return h(
    "div",
    { class: "seated" },
    h("p", {}, room.queue ? t("duel.seeking") : where),
    h("a", { class: "button primary", ...linkTo(`r/${room.code}`) }, t("home.return")),
    button(t("room.leave"), leaveRoom),
  );
}

/** The link to a game's daily puzzle. It is a part so that the ticking clock redraws only this link. @type {Part<{ game: Game }>} */
const dailyLink = part((props) => () => {
  const { name } = props().game;
  const label = t(`${name}.daily`);
  return pageLink(`daily/${name}`, "day", runningDailyTry(name) ? `${label} · ${t("daily.continue")}` : label);
});

/** @param {Game} game @param {HTMLInputElement} input */
async function importFile(game, input) {
  if (input.files?.[0]) await game.files?.open(input.files[0]).catch(showError);
  input.value = "";
}

/** @type {Part<{ game: Game }>} */
const gameCard = part((props) => {
  const { game } = props();
  const { name, files } = game;
  const options = savedOptions(game);
  /** @type {HTMLElement} */
  let card;
  /** @type {HTMLInputElement} */
  let file;
  const create = (/** @type {boolean} */ solo) =>
    checkFields(card) && createRoom({ game: name, puzzle: solo ? options.get() : game.forRace(options.get()) }, solo);
  return () => {
    const open = t("file.open");
    const chooser = { type: "file", hidden: true, "aria-label": open, onchange: () => importFile(game, file) };
    return h(
      "section",
      { class: "card game", "aria-label": t(`${name}.name`), ref: (el) => (card = el) },
      h(
        "div",
        { class: "game-title" },
        h("img", { src: assetURL(`img/${name}.svg`), alt: "", width: 72, height: 72 }),
        h("div", {}, h("h2", {}, t(`${name}.name`)), h("p", {}, t(`${name}.pitch`)), helpButton(game, "link")),
      ),
      fields(
        game.fields({ options: options.get(), change: options.set, challenge: false }),
        files && [
          h("input", { ...chooser, ref: (el) => (file = el) }),
          button(open, () => file.click(), { kind: "link" }),
        ],
      ),
      actions(
        button(t("home.solo"), () => create(true)),
        button(t("home.quick"), () => quickRace(name), { icon: "bolt" }),
        button(t("home.duel"), () => seekDuel(name), { kind: "link" }),
        button(t("home.race"), () => create(false), { kind: "primary", icon: "flag" }),
      ),
    );
  };
});

/** Takes a room's code or link, a challenge, an event's link, a puzzle as text, or a device link. @param {HTMLInputElement} input */
async function follow(input) {
  if (!input.reportValidity()) return;
  const typed = input.value;
  const reader = Object.values(games).find(({ files }) => files?.isPuzzleText(typed));
  if (reader) return reader.files?.open(new Blob([typed]));
  const device = typed.match(/identity#(\S+)/i);
  if (device) {
    offeredIdentity.set(device[1]);
    return go("identity");
  }
  const event = typed.match(/events\/\w+(#[\w-]+)?/);
  if (event) return go(event[0]);
  const challenge = typed.match(new RegExp(`\\b(${Object.keys(games).join("|")})-\\w{20,}(\\?[\\w=&-]*)?`, "i"));
  if (challenge) return go(`c/${challenge[0]}`);
  if (!isSendable(input, LONGEST_LINK)) return;
  const role = /\/(w|tv)\//i.test(typed) ? "spectator" : "";
  // A room that wants a password, or has its guests wait, says so on its own page.
  await joinRoom(typed, role).catch((error) => {
    if (!error.room) throw error;
    state.lost = { code: error.room, error };
    go(`${role ? "w" : "r"}/${error.room}`);
  });
}

export const homeScreen = part(() => () => {
  const all = Object.values(games);
  const toCode = button(t("home.haveCode"), () => document.getElementById("code")?.focus(), { kind: "link" });
  const code = {
    id: "code",
    required: true,
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  };
  return page(
    "home",
    h("div", { class: "hero" }, h("h1", {}, t("home.title")), h("p", {}, t("home.lead"), " ", toCode)),
    seated(),
    h(
      "div",
      { class: "columns" },
      all.map((game) => gameCard({ game })),
    ),
    publicRooms({}),
    h(
      "nav",
      { class: "places" },
      all.map((game) => dailyLink({ game })),
      all.map(linksToPages),
      pageLink("events", "steps", t("events.title")),
      pageLink("records", "cup", t("records.title")),
      connection.player && pageLink(`players/${connection.player}`, "person", t("home.me")),
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "card" },
        nameField(),
        state.site.nameHidden && h("p", { class: "aside", role: "status" }, t("site.nameHidden")),
      ),
      h(
        "div",
        { class: "card" },
        fieldWithButton({ label: t("home.code"), attributes: code, action: t("home.join"), submit: follow }),
      ),
    ),
    state.site.notice && h("p", { class: "links" }, h("a", linkTo("notice"), t("site.notice"))),
    ownSummary({}),
  );
});
