// The settings of a series.

import { h } from "../../draw/dom.js";
import { describe, games } from "../../games/registry.js";
import { textOf } from "../../text.js";
import { choice, gameChoice, named, toggle } from "../../ui/controls.js";
import { otherPick, racePick } from "./puzzle.js";

const t = textOf("party");

/**
 * @param {wire.Settings} settings
 * @param {(change: wire.Settings) => unknown} set
 */
export function seriesFields({ series, game = "" }, set) {
  const kind = series?.wins ? "wins" : series?.rounds ? "rounds" : "none";
  const { alternate } = series ?? {};
  /** @param {string} kind @param {number} length */
  const choose = (kind, length) => set({ series: kind === "none" ? undefined : { [kind]: length, alternate } });
  const others = Object.values(games).filter(({ name }) => name !== game);
  const lengths = kind === "wins" ? [2, 3, 5, 7] : [3, 5, 7, 10];
  return [
    choice(t("series.title"), named(t, "series.kind", ["none", "wins", "rounds"]), kind, (kind) => choose(kind, 3)),
    series &&
      choice(
        t(kind === "wins" ? "series.column.wins" : "series.length"),
        lengths.map((n) => [n, String(n)]),
        series.wins ?? series.rounds,
        (length) => choose(kind, length),
      ),
    kind === "rounds" && h("p", { class: "aside" }, t("series.points")),
    series &&
      toggle(t("series.alternate"), Boolean(alternate), (on) =>
        set({ series: { ...series, alternate: on ? otherPick(game) : undefined } }),
      ),
    alternate &&
      others.length > 1 &&
      gameChoice(alternate.game, (name) => set({ series: { ...series, alternate: racePick(games[name]) } }), others),
    alternate && h("p", { class: "puzzle-name" }, t("series.then", { puzzle: describe(alternate) })),
    alternate &&
      games[alternate.game].fields.get()?.optionFields({
        key: alternate.game,
        options: alternate.puzzle,
        change: (puzzle) => set({ series: { ...series, alternate: { game: alternate.game, puzzle } } }),
        challenge: false,
      }),
  ];
}
