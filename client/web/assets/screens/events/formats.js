// Each format draws in its own way what differs between them. No other module asks which an event has.

import { knockout } from "./formats/knockout.js";
import { open } from "./formats/open.js";
import { roundRobin } from "./formats/round-robin.js";
import { series } from "./formats/series.js";
import { swiss } from "./formats/swiss.js";

/** @type {Record<string, events.Format>} */
export const formats = { swiss, roundRobin, knockout, open, series };

/** A format that is newer than this page is shown as the plainest. @param {{ format: string }} event */
export const formatOf = ({ format }) => formats[format] ?? series;
