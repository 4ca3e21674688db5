import { REACTIONS } from "../../constants.js";
import { h } from "../../draw/dom.js";
import { numberText, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";

const t = textOf("story");

/** A button for each reaction, with the round's count of it. @param {wire.Room} room @param {(reaction: string) => unknown} cheer */
export function cheerButtons({ cheers = {}, chatOff }, cheer) {
  const buttons = REACTIONS.map((reaction) =>
    button(cheers[reaction] ? `${reaction} ${numberText(cheers[reaction], 0)}` : reaction, () => cheer(reaction), {
      kind: "quiet",
    }),
  );
  return !chatOff && h("div", { class: "cheers", role: "group", "aria-label": t("story.cheer") }, buttons);
}
