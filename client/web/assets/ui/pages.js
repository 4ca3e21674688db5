// Parts of the screens that are read and not played.

import { linkTo } from "../address.js";
import { h } from "../draw/dom.js";
import { errorText } from "../error-text.js";
import { t } from "../text.js";
import { noticeCard } from "./layout.js";

export const homeLink = () => h("a", { class: "button", ...linkTo("") }, t("notice.home"));

/** @param {unknown} error */
export const errorLine = (error) => h("p", { class: "problem", role: "alert" }, errorText(error));

/** A screen that could not be shown. @param {unknown} error */
export const errorScreen = (error) => noticeCard("Flagrace", errorLine(error), homeLink());
