// A player's results, the latest first.

import { linkTo } from "../../address.js";
import { each, h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { categoryName } from "../../games/registry.js";
import { dateText, outcomeText, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card } from "../../ui/layout.js";
import { pagedList, pagedResource } from "../../ui/paged-list.js";
import { figuresLine, runMarks } from "./stats.js";

const t = textOf("records");

/** While the pages fold into fewer rows than this, the next is fetched unasked, up to this many pages. */
const [FEWEST_ROWS, MOST_PAGES] = [10, 6];

/** @param {wire.Summary} summary */
function summaryRow(summary) {
  const { standing, racers, cutOff } = summary;
  let kind = racers > 1 ? t("recent.race", { rank: standing.rank, racers }) : t("recent.solo");
  if (summary.daily) kind = summary.daily.practice ? `${t("recent.daily")} · ${t("run.practice")}` : t("recent.daily");
  const facts = [kind, dateText(summary.endedAt), ...runMarks({ ...summary, ...standing })];
  return h(
    "li",
    { "data-status": standing.status },
    h(
      "div",
      {},
      h("strong", {}, categoryName(summary)),
      h("small", {}, facts.filter(Boolean).join(" · ")),
      figuresLine(summary.game, summary),
    ),
    h("span", { class: "outcome" }, outcomeText(standing, cutOff)),
    summary.challenge && h("a", linkTo(`results/${summary.result}`), t("replay.link")),
  );
}

/** @param {wire.Summary} summary */
const isRestart = ({ solo, daily, standing }) => solo && !daily && standing.status === "resigned";

/** Puts the restarts of one puzzle that follow each other into one group. Any other result is a group by itself. @param {wire.Summary[]} results */
function grouped(results) {
  /** @type {wire.Summary[][]} */
  const groups = [];
  for (const summary of results) {
    const [last] = groups.at(-1) ?? [];
    if (last && isRestart(last) && isRestart(summary) && categoryName(last) === categoryName(summary))
      groups.at(-1)?.push(summary);
    else groups.push([summary]);
  }
  return groups;
}

/** @type {Part<{ path: string, empty: string }>} */
export const historyCard = part((props) => {
  /** @type {Pages<wire.History>} */
  const history = pagedResource(() => `${props().path}/results?limit=50`);
  const groups = () => grouped(history.all().flatMap((page) => page.results));
  /** The first results of the groups that have been opened. */
  const unfolded = signal(/** @type {string[]} */ ([]));

  watch(
    () => history.all().length < MOST_PAGES && groups().length < FEWEST_ROWS && history.all().at(-1)?.next,
    (next) => next && history.more().catch(() => {}), // the button is still there
  );

  /** @param {wire.Summary[]} group */
  function rowsOf(group) {
    const [first] = group;
    if (group.length === 1 || unfolded.get().includes(first.result)) return each(group, "result", summaryRow);
    return h(
      "li",
      { key: first.result, class: "restarts" },
      h("div", {}, h("strong", {}, categoryName(first)), h("small", {}, dateText(first.endedAt))),
      button(t("player.restarts", { count: group.length }), () => unfolded.set([...unfolded.get(), first.result]), {
        kind: "link",
      }),
    );
  }

  return () => card({ title: t("player.history") }, pagedList(history, groups().flatMap(rowsOf), props().empty));
});
