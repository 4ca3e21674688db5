import { assetURL, linkTo } from "../address.js";
import { changed } from "../changes.js";
import { h, setText } from "../dom.js";
import { savedSound, savedVibration } from "../feedback.js";
import { connection } from "../socket.js";
import { language, languages, t, useLanguage } from "../text.js";
import { switchTheme } from "../theme.js";
import { button, openDialog, toggle } from "./controls.js";
import { complain } from "./toast.js";

function chooseFeedback() {
  openDialog(t("feedback.title"), () => [
    toggle(t("feedback.sound"), savedSound.get(), savedSound.set),
    toggle(t("feedback.vibration"), savedVibration.get(), savedVibration.set),
  ]);
}

/** @returns {Part} */
export function header() {
  const word = h("span");
  const status = h("span", { class: "connection", role: "status" }, word);
  const trouble = h("p", { class: "trouble", role: "alert" });
  const select = h(
    "select",
    { "aria-label": t("header.language") },
    Object.entries(languages).map(([code, name]) =>
      h("option", { value: code, lang: code, selected: code === language }, name),
    ),
  );
  select.addEventListener("change", () => useLanguage(select.value).then(changed, () => complain({ code: "offline" })));
  const el = h(
    "div",
    {},
    h(
      "div",
      { class: "top" },
      h("a", { class: "brand", ...linkTo("") }, h("img", { src: assetURL("img/logo.svg"), alt: "" }), "Flagrace"),
      status,
      select,
      button(t("feedback.title"), chooseFeedback, { icon: "sound", kind: "bare quiet" }),
      button(t("header.theme"), switchTheme, { icon: "theme", kind: "bare quiet" }),
    ),
    trouble,
  );
  return {
    el,
    update() {
      const link = connection.resuming && connection.state === "online" ? "offline" : connection.state;
      const state = connection.available ? link : "unavailable";
      status.dataset.state = state;
      status.title = t(`connection.${state === "full" ? "unavailable" : state}`);
      setText(word, status.title);
      if (state === "online" || state === "connecting") setText(trouble, "");
      else setText(trouble, t(state === "full" ? "error.server_full" : `connection.${state}.why`));
    },
  };
}
