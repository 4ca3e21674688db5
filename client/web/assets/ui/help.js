import { assetURL } from "../address.js";
import { h } from "../draw/dom.js";
import { t } from "../text.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";

/** @param {Game} game */
function howToPlay({ name }) {
  const steps = /** @type {const} */ (["1", "2", "3"]).map((n) => h("li", {}, t(`${name}.how.${n}`)));
  openDialog(t(`${name}.name`), () => [
    h(
      "figure",
      { class: "how" },
      h("img", { src: assetURL(`img/${name}.svg`), alt: "", width: 144, height: 144 }),
      h("figcaption", {}, t(`${name}.how.picture`)),
    ),
    h("ol", { class: "summary" }, steps),
  ]);
}

/**
 * @param {Game} game
 * @param {string} kind
 */
export const helpButton = (game, kind) => button(t("help.title"), () => howToPlay(game), { icon: "help", kind });
