import { fetchJSON, linkTo } from "../address.js";
import { h } from "../dom.js";
import { describe, games, redrawFields } from "../games/games.js";
import { createRoom } from "../state.js";
import { errorText, t } from "../text.js";
import { button } from "../ui/controls.js";

/**
 * A challenge waits for a click, because its clock starts as soon as it is sent.
 *
 * @param {string} challenge
 * @returns {Part}
 */
export function challengeScreen(challenge) {
  const el = h("section", { class: "card notice" }, h("h1", {}, t("challenge.title")));

  /** @param {wire.Settings} settings */
  function offer(settings) {
    let { puzzle } = settings;
    const fields = h("div");
    const change = (/** @type {unknown} */ options) => {
      puzzle = options;
    };
    redrawFields(fields, games[settings.game ?? ""], puzzle, change, true);
    el.append(
      h("h2", {}, describe(settings)),
      h("p", {}, t("challenge.lead")),
      fields,
      h(
        "div",
        { class: "actions" },
        button(t("home.race"), () => createRoom({ challenge, puzzle }, false)),
        button(t("challenge.play"), () => createRoom({ challenge, puzzle }, true), { kind: "primary" }),
      ),
    );
  }

  /** @param {unknown} error */
  function refuse(error) {
    el.append(
      h("p", { class: "problem", role: "alert" }, errorText(error)),
      h("div", { class: "actions" }, h("a", { class: "button", ...linkTo("") }, t("notice.home"))),
    );
  }

  fetchJSON(`api/challenges/${encodeURIComponent(challenge)}`).then(offer, refuse);
  return { el };
}
