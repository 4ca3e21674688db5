import { h } from "../../draw/dom.js";
import { outcomeText } from "../../text.js";
import { nameTag } from "../../ui/name.js";
import { rankOf } from "./wording.js";

/** @param {{ rank: number, seat: number, name: string, plain?: boolean, outcome?: string }[]} table */
export function podium(table) {
  const steps = table
    .filter(({ rank }) => rank !== table[3]?.rank) // racers who tie with the fourth are left off too
    .slice(0, 3)
    .map((score) =>
      h(
        "li",
        { "--step": score.rank, "--seat": score.seat },
        nameTag(score),
        score.outcome && h("small", {}, score.outcome),
        h("b", {}, String(score.rank)),
      ),
    );
  return steps.length > 0 && h("ol", { class: "podium", "aria-hidden": "true" }, steps); // a table says the same
}

/** The first three of a race, with their times. @param {wire.Room} room with one racer for each board */
export function racePodium({ ended, cutShort }) {
  const { standings = [] } = ended ?? {};
  const table = standings.slice(0, 4).map((standing) => ({
    ...standing,
    rank: rankOf(standings, standing.player),
    outcome: outcomeText(standing, cutShort),
  }));
  return table.some(({ rank }) => rank > 1) && podium(table);
}
