import { h, part } from "../../draw/dom.js";
import { resource } from "../../resource.js";
import { t } from "../../text.js";
import { card, page } from "../../ui/layout.js";
import { errorScreen, homeLink } from "../../ui/pages.js";

const ADDRESS = /(https?:\/\/[!#-;=?-~]*[\w/]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)/;

/** Makes links of a line's web and email addresses. @param {string} line */
const withLinks = (line) =>
  line
    .split(ADDRESS)
    .map((piece, i) =>
      i % 2 ? h("a", { href: /^https?:/.test(piece) ? piece : `mailto:${piece}`, dir: "ltr" }, piece) : piece,
    );

/** The operator's words on contact and privacy. @type {Part<Route>} */
export const screen = part(() => {
  /** @type {Resource<{ notice: string }>} */
  const site = resource(() => "api/site");
  return () => {
    if (site.error) return errorScreen(site.error);
    const lines = site.value && (site.value.notice || t("site.noNotice")).split("\n").filter((line) => line.trim());
    const text = lines?.map((line) => h("p", { dir: "auto", class: "about" }, withLinks(line)));
    return page("narrow", card({ title: t("site.notice"), heading: "h1" }, text), homeLink());
  };
});
