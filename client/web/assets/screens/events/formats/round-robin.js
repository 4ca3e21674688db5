import { textOf } from "../../../text.js";
import { pointsColumn } from "../labels.js";
import { timeFields } from "./rounds.js";
import { swiss } from "./swiss.js";

const t = textOf("events");

/** Its rounds are shown as those of a Swiss are. @type {events.Format} */
export const roundRobin = {
  ...swiss,
  columns: () => [pointsColumn()],
  standingsNote: () => t("event.roundRobin.ties"),
  form: { fields: () => [], moreFields: timeFields, plan: ({ breakMs, waitMs }) => ({ breakMs, waitMs }) },
};
