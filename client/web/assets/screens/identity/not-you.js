import { linkTo } from "../../address.js";
import { h } from "../../draw/dom.js";
import { textOf } from "../../text.js";

const t = textOf("devices");

/** Leads to the choice of who plays here. @param {string} [group] the id or invitation to come back to @param {string} [label] */
export const notYou = (group = "", label = t("identity.notYou")) =>
  h("a", linkTo(`identity?g=${encodeURIComponent(group)}`), label);
