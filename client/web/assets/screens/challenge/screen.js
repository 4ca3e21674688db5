import { linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { describe, games } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { createRoom } from "../../room-actions.js";
import { isolated, outcomeText, textOf } from "../../text.js";
import { button, toggle } from "../../ui/controls.js";
import { actions, card, page } from "../../ui/layout.js";
import { nameOf } from "../../ui/name.js";
import { pagedResource } from "../../ui/paged-list.js";
import { errorLine, homeLink } from "../../ui/pages.js";
import { rankingTable, withOwnRow } from "../records/ranking-table.js";
import { challengePath } from "../result/links.js";

const t = textOf("records");

/**
 * A challenge waits for a click, because its clock starts as soon as it is sent.
 * Its query may name a run to race as a ghost.
 *
 * @type {Part<Route>}
 */
export const screen = part((props) => {
  const { id: challenge, search } = props();
  const [path, query] = [`api/challenges/${encodeURIComponent(challenge)}`, new URLSearchParams(search)];
  const run = { result: query.get("result") ?? "", player: query.get("player") ?? "" };
  /** @type {Resource<wire.Settings>} */
  const known = resource(() => path);
  /** @type {Resource<wire.Result>} */
  const stored = resource(() => run.result && `api/results/${encodeURIComponent(run.result)}`);
  /** @type {Pages<wire.Table>} */
  const tries = pagedResource(() => (known.value ? withOwnRow(`${path}/tries?`) : ""));
  const [options, withGhost] = [signal(/** @type {unknown} */ (undefined)), signal(true)];

  /** @param {wire.Settings} found */
  function offer(found) {
    const rival = stored.value?.moves && stored.value.standings.find(({ player }) => player === run.player);
    // The code has only the puzzle. The mine rule and the aids are those that the link's run was played with.
    const played = rival ? stored.value?.settings : undefined;
    const [puzzle, onMine] = [options.get() ?? played?.puzzle ?? found.puzzle, played?.onMine];
    const settings = { ...found, puzzle, onMine, challenge, ghost: rival && withGhost.get() ? run : undefined };
    const outcome = rival && [outcomeText(rival), rival.assisted && t("run.assisted")].filter(Boolean).join(" · ");
    return [
      h("h2", { class: "puzzle-name" }, describe(found)),
      h("p", {}, t("challenge.lead")),
      onMine === "penalty" && h("p", {}, t("challenge.penalty")),
      rival && outcome
        ? toggle(t("challenge.ghost", { name: isolated(nameOf(rival)), outcome }), withGhost.get(), withGhost.set)
        : run.result && h("p", { class: "aside" }, t("error.no_such_ghost")),
      games[found.game ?? ""].fields.get()?.optionFields({ options: puzzle, change: options.set, challenge: true }),
      actions(
        button(t("home.race"), () => createRoom(settings, false)),
        button(t("challenge.play"), () => createRoom(settings, true), { kind: "primary" }),
      ),
    ];
  }

  return () => {
    const found = (!run.result || stored.value || stored.error) && known.value;
    const race = (/** @type {wire.Row} */ row) =>
      row.result && h("a", linkTo(challengePath(challenge, row)), t("challenge.race"));
    return page(
      "narrow",
      card(
        { title: t("challenge.title"), heading: "h1" },
        known.error && [errorLine(known.error), homeLink()],
        found && offer(found),
      ),
      found && card({ title: t("challenge.tries") }, rankingTable(found.game ?? "", tries, race)),
    );
  };
});
