import { h, part } from "../../draw/dom.js";
import { polling, resource } from "../../resource.js";
import { textOf } from "../../text.js";
import { pageLink } from "../../ui/layout.js";

const t = textOf("records");

const ASK_EVERY_MS = 10_000;

/** Leads to a player's game, while they are in one that the viewer may watch. @type {Part<{ player: string }>} */
export const watchLink = part((props) => {
  const beat = polling(ASK_EVERY_MS);
  /** @type {Resource<wire.Live>} */
  const live = resource(() => `api/live?player=${encodeURIComponent(props().player)}#${beat()}`);
  return () => {
    const game = live.value?.games[0];
    return game && h("div", { class: "tiled" }, pageLink(`watch/${game.watch}`, "eye", t("player.watch")));
  };
});
