// The Play tab: choose a game, and press one button.

import { assetURL, linkTo } from "../../address.js";
import { savedValue } from "../../browser-storage.js";
import { h, part } from "../../draw/dom.js";
import { openFile } from "../../file-drop.js";
import { firstGame, games, savedOptions } from "../../games/registry.js";
import { createRoom, quickRace, seekDuel } from "../../room-actions.js";
import { state } from "../../state.js";
import { t } from "../../text.js";
import { button, choice } from "../../ui/controls.js";
import { chip, openDialog, sheetButton } from "../../ui/dialog.js";
import { helpButton } from "../../ui/help.js";
import { card, isNarrow, page, pageLink, stack } from "../../ui/layout.js";
import { showError } from "../../ui/toast.js";
import { codeField } from "./code.js";
import { groupList } from "./groups.js";
import { isSeated, waitingSeat } from "./seat.js";
import { watchTeaser } from "./teaser.js";
import { todayCard } from "./today.js";

const savedGame = savedValue("game", "");

/** The game that this browser last chose. */
const chosenGame = () => (Object.hasOwn(games, savedGame.get()) ? games[savedGame.get()] : firstGame());

/** The chosen game with its options as a race has them. */
function racePick() {
  const game = chosenGame();
  return { game: game.name, puzzle: game.forRace(savedOptions(game).get()) };
}

/** @param {string} [kind] */
export const raceFriendsButton = (kind) =>
  button(t("home.race"), () => createRoom(racePick(), false), { icon: "people", kind });

/** @param {...Child} buttons */
const tiled = (...buttons) => h("div", { class: "tiled" }, buttons);

function playCard() {
  const game = chosenGame();
  const options = savedOptions(game);
  /** @type {[string, Child][]} */
  const pictures = Object.values(games).map(({ name }) => [
    name,
    [h("img", { src: assetURL(`img/${name}.svg`), alt: "", width: 72, height: 72 }), t(`${name}.name`)],
  ]);
  const optionFields = () =>
    game.fields.get()?.optionFields({ options: options.get(), change: options.set, challenge: false });
  return card(
    { kind: "game" },
    choice(t("settings.game"), pictures, game.name, savedGame.set),
    h("p", { class: "aside pitch" }, t(`${game.name}.pitch`)),
    chip(t("home.options"), game.describe(options.get()), optionFields),
    button(t("home.solo"), () => createRoom({ game: game.name, puzzle: options.get() }, true), {
      kind: "primary large",
    }),
    tiled(
      raceFriendsButton(),
      button(t("home.quick"), () => quickRace(racePick()), { icon: "bolt" }),
    ),
  );
}

/** @type {Part} */
const fileButton = part(() => {
  /** @type {HTMLInputElement} */
  let input;
  async function onchange() {
    if (input.files?.[0]) await openFile(input.files[0]).catch(showError);
    input.value = "";
  }
  return () =>
    h(
      "span",
      {},
      h("input", { type: "file", hidden: true, "aria-label": t("file.open"), onchange, ref: (el) => (input = el) }),
      button(t("file.open"), () => input.click(), { icon: "share" }),
    );
});

const rarerWays = () =>
  tiled(
    helpButton(chosenGame(), ""),
    pageLink("records", "cup", t("records.title")),
    button(t("home.duel"), () => seekDuel(chosenGame().name), { icon: "target" }),
    Object.values(games).some(({ files }) => files) && fileButton({}),
  );

export const homeScreen = part(() => () => {
  const enterCode = () => void openDialog(t("home.haveCode"), codeField, { typing: true });
  // On a phone, the buttons of a waiting seat take the place of the one for a code.
  const more = sheetButton(t("home.more"), () => [isSeated() && codeField(), rarerWays()], { icon: "more" });
  const rest = isNarrow()
    ? tiled(!isSeated() && button(t("home.haveCode"), enterCode), more)
    : card({}, codeField(), rarerWays());
  return page(
    "home",
    h("div", { class: "hero" }, h("h1", {}, t("home.title")), h("p", {}, t("home.lead"))),
    waitingSeat({}),
    groupList({ most: isNarrow() ? 1 : 3 }),
    h("div", { class: "columns" }, playCard(), stack(todayCard({}), rest, watchTeaser({}))),
    state.site.nameHidden && h("p", { class: "aside", role: "status" }, t("site.nameHidden")),
    state.site.notice && h("footer", { class: "links" }, h("a", linkTo("notice"), t("site.notice"))),
  );
});
