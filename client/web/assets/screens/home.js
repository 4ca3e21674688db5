import { assetURL, fetchJSON, go, linkTo } from "../address.js";
import { h, redraw } from "../dom.js";
import { games, redrawFields, savedOptions } from "../games/games.js";
import { connection } from "../socket.js";
import { createRoom, joinRoom, leaveRoom, quickRace, state } from "../state.js";
import { t } from "../text.js";
import { button } from "../ui/controls.js";
import { helpButton } from "../ui/help.js";
import { icon } from "../ui/icon.js";
import { nameField } from "../ui/name.js";
import { complain } from "../ui/toast.js";
import { listings } from "./listings.js";
import { profile } from "./profile.js";

const LARGEST_FILE = 160 * 1024;

/** @returns {Part} */
export function homeScreen() {
  const join = joinForm();
  const toCode = button(t("home.haveCode"), () => join.querySelector("input")?.focus(), { kind: "link" });
  const seated = h("div", { class: "seated" });
  const places = h("nav", { class: "places" });
  const [record, rooms] = [profile(), listings()];
  const el = h(
    "div",
    { class: "page home" },
    h("div", { class: "hero" }, h("h1", {}, t("home.title")), h("p", {}, t("home.lead"), " ", toCode)),
    seated,
    h("div", { class: "columns" }, Object.values(games).map(gameCard)),
    rooms.el,
    places,
    h("div", { class: "columns" }, h("div", { class: "card" }, nameField()), join),
    record.el,
  );
  return {
    el,
    tick: rooms.tick,
    update() {
      const { room } = state;
      // A solo game that is over, or not begun, is nothing to go back to.
      const code = room && (!room.solo || (room.phase === "playing" && room.startsAt > 0)) ? room.code : "";
      redraw(seated, code, () =>
        code
          ? [
              h("p", {}, room?.solo ? t("home.seated.solo") : t("home.seated", { code })),
              h("a", { class: "button primary", ...linkTo(`r/${code}`) }, t("home.return")),
              button(t("room.leave"), leaveRoom),
            ]
          : [],
      );
      redraw(places, connection.player, () => [
        ...Object.values(games).map(({ name }) => place(`daily/${name}`, "day", t(`${name}.daily`))),
        place("records", "cup", t("records.title")),
        connection.player && place(`players/${connection.player}`, "person", t("home.me")),
      ]);
      record.update?.();
    },
  };
}

/**
 * @param {string} path
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} label
 */
const place = (path, picture, label) => h("a", { class: "button", ...linkTo(path) }, icon(picture), label);

/**
 * Opens a puzzle's file as a challenge.
 *
 * @param {Game} game
 * @param {string} format
 */
function openFile(game, format) {
  const input = h("input", { type: "file", hidden: true, "aria-label": t("file.open", { format }) });
  input.addEventListener("change", async () => {
    const body = input.files?.[0];
    // A server that hangs up on a large upload would look like a lost connection.
    if (body && body.size > LARGEST_FILE) complain({ code: "large_file" });
    else
      await fetchJSON(`api/import/${game.name}`, { method: "POST", body }).then(
        ({ challenge }) => go(`c/${challenge}`),
        complain,
      );
    input.value = "";
  });
  return h(
    "p",
    { class: "aside" },
    input,
    button(t("file.open", { format }), () => input.click(), { kind: "link" }),
  );
}

/** @param {Game} game */
function gameCard(game) {
  const options = savedOptions(game);
  const fields = h("form", { onsubmit: (event) => event.preventDefault() });
  /** @param {unknown} puzzle */
  function choose(puzzle) {
    options.set(puzzle);
    drawFields();
  }
  const drawFields = () => redrawFields(fields, game, options.get(), choose, false);
  drawFields();
  const create = (/** @type {boolean} */ solo) =>
    fields.reportValidity() &&
    createRoom({ game: game.name, puzzle: solo ? options.get() : game.forRace(options.get()) }, solo);
  return h(
    "section",
    { class: "card game", "aria-label": t(`${game.name}.name`) },
    h(
      "div",
      { class: "game-title" },
      h("img", { src: assetURL(`img/${game.name}.svg`), alt: "", width: 72, height: 72 }),
      h("div", {}, h("h2", {}, t(`${game.name}.name`)), h("p", {}, t(`${game.name}.pitch`)), helpButton(game, "link")),
    ),
    h("div", { class: "fields" }, fields, game.format && openFile(game, game.format)),
    h(
      "div",
      { class: "actions" },
      button(t("home.solo"), () => create(true)),
      button(t("home.quick"), () => quickRace(game.name), { icon: "bolt" }),
      button(t("home.race"), () => create(false), { kind: "primary", icon: "flag" }),
    ),
  );
}

/** A room that wants a password asks for it on its own page. @param {string} typed */
async function joinTyped(typed) {
  const role = /\/(w|tv)\//i.test(typed) ? "spectator" : "";
  await joinRoom(typed, role).catch((error) =>
    error.code === "wrong_password" && error.room ? go(`${role ? "w" : "r"}/${error.room}`) : Promise.reject(error),
  );
}

function joinForm() {
  const input = h("input", {
    required: true,
    maxlength: 4000,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    onkeydown: (event) => event instanceof KeyboardEvent && event.key === "Enter" && join.click(),
  });
  const join = button(t("home.join"), () => {
    if (!input.reportValidity()) return;
    const names = Object.keys(games).join("|");
    const challenge = input.value.match(new RegExp(`\\b(${names})-\\w{20,}(\\?[\\w=&-]*)?`, "i"));
    return challenge ? go(`c/${challenge[0]}`) : joinTyped(input.value);
  });
  const field = h("label", { class: "field" }, h("span", {}, t("home.code")), input);
  return h("div", { class: "card field-row" }, field, join);
}
