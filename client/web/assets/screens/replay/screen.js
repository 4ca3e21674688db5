// A stored result's page.

import { siteURL } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { textOf } from "../../text.js";
import { download } from "../../ui/download.js";
import { errorScreen } from "../../ui/pages.js";
import { reportButton, runSubjects } from "../../ui/report.js";
import { showError } from "../../ui/toast.js";
import { resultLinks } from "../result/links.js";
import { replayViewer } from "./viewer.js";

const t = textOf("records", "round");

/**
 * A classroom's result needs the token, which a plain link cannot send.
 *
 * @param {string} label
 * @param {string} path
 * @param {string} name the file's
 */
function fileLink(label, path, name) {
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault();
    download(path, name).catch(showError);
  }
  return h("a", { href: siteURL(path), download: name, onclick }, label);
}

/**
 * @param {wire.Result} result
 * @param {string} player whose board is at full size, or ""
 */
function downloads(result, player) {
  const [path, game] = [`api/results/${result.result}`, result.settings.game ?? ""];
  const format = games[game].files?.replayFormat;
  const ending = format?.toLowerCase();
  return resultLinks(game, result, [
    format &&
      player &&
      fileLink(
        t("replay.save", { format }),
        `${path}/file/${player}?format=${ending}`,
        `${result.category}-${result.result.slice(-8)}-${player.slice(-4)}.${ending}`,
      ),
    fileLink(t("replay.json"), path, `${result.result}.json`),
  ]);
}

/** @type {Part<Route>} */
export const screen = part((props) => {
  /** @type {Resource<wire.Replay>} */
  const replay = resource(() => `api/results/${encodeURIComponent(props().id)}/replay`);
  return () => {
    const { value, error } = replay;
    if (error) return errorScreen(error);
    return (
      value &&
      replayViewer({
        replay: value,
        search: props().search,
        links: (player) => [downloads(value.result, player), reportButton(runSubjects(value.result))],
      })
    );
  };
});
