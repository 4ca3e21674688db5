import { h, part } from "../../draw/dom.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { isolated, textOf } from "../../text.js";

const t = textOf("party");

/** How the viewer has fared against a rival, once they have met at least so often. @type {Part<{ player: string, name: string, least?: number }>} */
export const versusLine = part((props) => {
  /** @type {Resource<wire.Versus>} */
  const score = resource(() => connection.player && `api/me/versus/${encodeURIComponent(props().player)}`);
  return () => {
    const [{ wins = 0, losses = 0 } = {}, { name, least = 1 }] = [score.value, props()];
    if (wins + losses < least) return undefined;
    return h("p", { class: "versus" }, t("versus.score", { wins, losses, name: isolated(name) }));
  };
});
