// The boxes that screens are laid out in. style/controls.css and style/pages.css have their rules.

import { linkTo } from "../address.js";
import { h } from "../draw/dom.js";
import { signal } from "../draw/signal.js";
import { icon } from "./icon.js";

const oneColumn = matchMedia("(max-width: 47.99rem)");
const narrow = signal(oneColumn.matches);
oneColumn.addEventListener("change", ({ matches }) => narrow.set(matches));

/** Whether the screen has room for only one column. What a second would show is then in a sheet. */
export const isNarrow = narrow.get;

/** @param {string} kind further classes, such as "narrow" or "columns" @param {...Child} children */
export const page = (kind, ...children) => h("div", { class: `page ${kind}` }, ...children);

/**
 * @param {{ title?: Child, heading?: "h1" | "h2", kind?: string }} options `kind` is further classes
 * @param {...Child} children
 */
export const card = ({ title, heading = "h2", kind = "" }, ...children) =>
  h("section", { class: `card ${kind}` }, title && h(heading, {}, title), ...children);

/** A small card that is the whole screen. @param {string} title @param {...Child} children */
export const noticeCard = (title, ...children) => card({ title, heading: "h1", kind: "notice" }, ...children);

/** Cards or lines, one under another. @param {...Child} children */
export const stack = (...children) => h("div", { class: "stack" }, ...children);

/** A form's controls, one under another. @param {...Child} children */
export const fields = (...children) => h("div", { class: "fields" }, ...children);

/** A row of buttons. @param {...Child} children */
export const actions = (...children) => h("div", { class: "actions" }, ...children);

/** What is shown only once its summary is pressed. @param {string} summary @param {...Child} children */
export const folded = (summary, ...children) => h("details", {}, h("summary", {}, summary), ...children);

/** A heading, with buttons at the end of its line. @param {Child} title @param {...Child} buttons */
export const titleBar = (title, ...buttons) => h("div", { class: "title-bar" }, title, ...buttons);

/**
 * A link that looks like a button.
 *
 * @param {string} path
 * @param {Parameters<typeof icon>[0]} picture
 * @param {Child} label
 */
export const pageLink = (path, picture, label) => h("a", { class: "button", ...linkTo(path) }, icon(picture), label);
