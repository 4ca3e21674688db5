// A stored result's page.

import { siteURL } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { asPlayer, resource } from "../../resource.js";
import { textOf } from "../../text.js";
import { download } from "../../ui/download.js";
import { errorScreen } from "../../ui/pages.js";
import { reportButton, runSubjects } from "../../ui/report.js";
import { showError } from "../../ui/toast.js";
import { resultLinks } from "../result/links.js";
import { replayViewer } from "./viewer.js";

const t = textOf("records", "round");

/** A replay with more boards shows their first views while its moves are fetched. */
const MOST_BOARDS_AT_ONCE = 8;

/** After Back, a browser would otherwise show its own copy unasked, with names that have since been erased. */
const revalidated = () => /** @type {RequestInit} */ ({ ...asPlayer(), cache: "no-cache" });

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
  const path = () => `api/results/${encodeURIComponent(props().id)}/replay`;
  // A link to an instant has no use for the first views.
  const most = new URLSearchParams(props().search).has("at") ? 0 : MOST_BOARDS_AT_ONCE;
  /** @type {Resource<wire.Replay>} */
  const first = resource(() => (most ? `${path()}?mostBoards=${most}` : path()), revalidated);
  const isCut = () => most > 0 && Object.keys(first.value?.tracks ?? {}).length > most;
  // The moves come after the code that draws the boards, so that on a slow line they do not hold it up.
  const canDraw = () => first.value && games[first.value.result.settings.game ?? ""].play.get();
  /** @type {Resource<wire.Replay>} */
  const rest = resource(() => (isCut() && canDraw() ? path() : ""), revalidated);
  return () => {
    const [value, error] = [rest.value ?? first.value, rest.error ?? first.error];
    if (error) return errorScreen(error);
    return (
      value &&
      canDraw() &&
      replayViewer({
        replay: value,
        waiting: isCut() && !rest.value,
        search: props().search,
        links: (player) => [downloads(value.result, player), reportButton(runSubjects(value.result))],
      })
    );
  };
});
