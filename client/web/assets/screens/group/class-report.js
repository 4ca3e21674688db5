// How a class is doing: each pupil in each assignment, and what they have got wrong over the term.

import { h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { polling, resource } from "../../resource.js";
import { language, numberText, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { download, spreadsheetQuery } from "../../ui/download.js";
import { card, stack } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";
import { scoresRow, scoresTable } from "../../ui/scores.js";

const t = textOf("groups", "events");

const ASK_EVERY_MS = 30_000;

/** @param {wire.EventSummary} assignment */
const dueDay = ({ deadline = 0 }) =>
  new Date(deadline).toLocaleDateString(language(), { month: "short", day: "numeric" });

/** @param {string} marks */
const solvedText = (marks) =>
  marks ? `${numberText(marks.split("1").length - 1, 0)}/${numberText(marks.length, 0)}` : "–";

/** @type {Part<groups.Live>} */
export const classCards = part((props) => {
  const beat = polling(ASK_EVERY_MS);
  /** @type {Resource<wire.ClassReport>} */
  const report = resource(() => `${props().path}/report#${beat()} ${props().group.members.map(({ name }) => name)}`);
  return () => {
    const [{ group, path }, { assignments = [], pupils = [] } = {}] = [props(), report.value];
    if (assignments.length === 0) return report.error && errorLine(report.error);
    const rows = pupils.map(({ name, marks, solved }) =>
      scoresRow(false, h("bdi", { translate: "no" }, name), [...marks.map(solvedText), numberText(solved, 0)]),
    );
    const heads = [t("class.pupil"), ...assignments.map(dueDay), t("event.solved")];
    const save = () => download(`${path}/csv?${spreadsheetQuery()}`, `${group.name}.csv`);
    const reports = [...new Set(assignments.map(({ settings }) => games[settings.game ?? ""]?.classReport))];
    const played = pupils.map(({ marks }) => marks).join();
    return stack(
      card(
        { title: t("class.report"), kind: "class-report" },
        h(
          "div",
          { class: "wide-table", tabindex: 0, role: "group", "aria-label": t("class.report") },
          scoresTable({ heads }, rows),
        ),
        h("p", { class: "aside" }, t("class.report.why")),
        button(t("event.csv"), save),
      ),
      reports.map((module) => module?.get()?.classReport({ path, played, teacher: true })),
    );
  };
});
