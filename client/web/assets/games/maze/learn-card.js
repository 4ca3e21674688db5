// The maze's card on the Learn tab: practice, and the atlas.

import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { textOf } from "../../text.js";
import { card, pageLink } from "../../ui/layout.js";
import { practiseButton } from "./borders-card.js";
import { worldMap } from "./map/map.js";
import { regionMenu } from "./regions.js";

const t = textOf("atlas");

export const learnCard = part(() => {
  const region = signal("world");
  return () =>
    card(
      { title: t("borders.learn") },
      worldMap({ label: t("atlas.title"), frame: region.get(), marked: new Map() }),
      pageLink("atlas", "globe", t("atlas.title")),
      regionMenu(region.get(), region.set),
      practiseButton(region.get()),
      h("p", { class: "aside" }, t("borders.how")),
    );
});
