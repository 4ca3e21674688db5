import { assetURL } from "../address.js";
import { h } from "../draw/dom.js";
import { textOf } from "../text.js";
import { openDialog } from "./dialog.js";

const t = textOf("sheets");

/** @param {Game} game */
export function howToPlay({ name }) {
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
