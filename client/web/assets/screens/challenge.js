import { fetchJSON, linkTo } from "../address.js";
import { h } from "../dom.js";
import { describe, games, redrawFields } from "../games/games.js";
import { createRoom } from "../state.js";
import { isolated, outcomeText, t } from "../text.js";
import { button, toggle } from "../ui/controls.js";
import { nameOf } from "../ui/name.js";
import { homeLink, problem } from "../ui/pages.js";
import { challengePath } from "./share.js";
import { table } from "./table.js";

/**
 * The standing of the run that a link names, if this server has it.
 *
 * @param {wire.Run} run
 */
async function findGhost({ result, player }) {
  /** @type {wire.Result | undefined} */
  const stored = await fetchJSON(`api/results/${encodeURIComponent(result)}`).catch(() => undefined);
  return stored?.moves && stored.standings.find((standing) => standing.player === player);
}

/**
 * A challenge waits for a click, because its clock starts as soon as it is sent.
 *
 * @param {string} challenge
 * @param {URLSearchParams} query may name a run to race as a ghost
 * @returns {Part}
 */
export function challengeScreen(challenge, query) {
  const path = `api/challenges/${encodeURIComponent(challenge)}`;
  const run = { result: query.get("result") ?? "", player: query.get("player") ?? "" };
  const card = h("section", { class: "card" }, h("h1", {}, t("challenge.title")));
  const el = h("div", { class: "page narrow" }, card);

  async function offer() {
    /** @type {[wire.Settings, wire.Standing | undefined]} */
    const [known, rival] = await Promise.all([fetchJSON(path), run.result ? findGhost(run) : undefined]);
    /** @type {wire.Settings} */
    const settings = { ...known, challenge, ghost: rival && run };
    const fields = h("div");
    redrawFields(fields, games[known.game ?? ""], known.puzzle, (puzzle) => Object.assign(settings, { puzzle }), true);
    const ghostSwitch =
      rival &&
      toggle(t("challenge.ghost", { name: isolated(nameOf(rival)), outcome: outcomeText(rival) }), true, (on) => {
        settings.ghost = on ? run : undefined;
      });
    card.append(
      h("h2", { class: "puzzle-name" }, describe(known)),
      h("p", {}, t("challenge.lead")),
      ghostSwitch ?? h("p", { class: "aside" }, run.result && t("error.no_such_ghost")),
      fields,
      h(
        "div",
        { class: "actions" },
        button(t("home.race"), () => createRoom(settings, false)),
        button(t("challenge.play"), () => createRoom(settings, true), { kind: "primary" }),
      ),
    );
    const tries = table(`${path}/tries?`, (row) => h("a", linkTo(challengePath(challenge, row)), t("challenge.race")));
    el.append(h("section", { class: "card" }, h("h2", {}, t("challenge.tries")), tries));
  }

  offer().catch((error) => card.append(problem(error), homeLink()));
  return { el };
}
