import { assetURL, linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { resource } from "../../resource.js";
import { t } from "../../text.js";

/** A small board that clears itself, and leads to the Watch tab. */
export const watchTeaser = part(() => {
  /** @type {Resource<wire.Live>} */
  const live = resource(() => "api/live?limit=0");
  return () =>
    h(
      "a",
      { class: "button teaser", ...linkTo("watch") },
      h("img", { src: assetURL("img/watch.svg"), alt: "", width: 96, height: 48 }),
      h(
        "span",
        {},
        t("home.watch"),
        " ",
        Boolean(live.value?.playing) && h("small", {}, t("home.playing", { count: live.value?.playing ?? 0 })),
      ),
    );
});
