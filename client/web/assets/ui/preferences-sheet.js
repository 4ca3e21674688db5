// The settings that belong to this browser, in one sheet.

import { linkTo } from "../address.js";
import { ping } from "../clock.js";
import { h } from "../draw/dom.js";
import { canVibrate, savedSound, savedVibration } from "../feedback.js";
import { games } from "../games/registry.js";
import { languages } from "../languages.js";
import { connection } from "../socket.js";
import { state } from "../state.js";
import { chooseLanguage, language, textOf } from "../text.js";
import { savedTheme } from "../theme.js";
import { reloadBetweenRounds } from "../upgrade.js";
import { choice, field, named, toggle } from "./controls.js";
import { nameField } from "./name.js";
import { showError } from "./toast.js";

const t = textOf("sheets");

/** @param {{ target: HTMLSelectElement }} event */
function switchLanguage({ target }) {
  chooseLanguage(target.value).catch((error) => {
    target.value = language();
    showError(error);
    if (connection.state === "online") reloadBetweenRounds(); // the server no longer has this version's text
  });
}

function languageMenu() {
  const options = Object.entries(languages).map(([code, name]) =>
    h("option", { value: code, lang: code, selected: code === language() }, name),
  );
  return field(t("header.language"), h("select", { onchange: switchLanguage }, options));
}

/** @param {() => Child} paceSwitch @param {Signal<string>} audience */
export const allFields = (paceSwitch, audience) => [
  nameField(),
  state.site.nameHidden && h("p", { class: "aside" }, t("site.nameHidden")),
  languageMenu(),
  choice(
    t("theme.title"),
    [["", t("preferences.automatic")], ...named(t, "theme", ["light", "dark"])],
    savedTheme.get(),
    savedTheme.set,
  ),
  toggle(t("preferences.sound"), savedSound.get(), savedSound.set),
  canVibrate() && toggle(t("preferences.vibration"), savedVibration.get(), savedVibration.set),
  paceSwitch(),
  choice(t("audience.title"), named(t, "audience", ["nobody", "groups", "anyone"]), audience.get(), audience.set),
  Object.values(games).map(
    (game) => game.preferences && [h("h3", {}, t(`${game.name}.name`)), game.preferences.get()?.preferenceFields()],
  ),
  h(
    "p",
    { class: "links" },
    connection.state === "online" &&
      ping.get() >= 0 &&
      h("span", { class: "ping" }, `${t("connection.ping")}: ${t("time.ms", { ms: ping.get() })}`),
    state.site.notice && h("a", linkTo("notice"), t("site.notice")),
  ),
];
