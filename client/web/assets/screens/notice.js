import { h, part } from "../draw/dom.js";
import { resource } from "../resource.js";
import { t } from "../text.js";
import { failure, homeLink } from "../ui/pages.js";

/** The operator's words on contact and privacy. @type {Part<Route>} */
export const screen = part(() => {
  /** @type {Resource<{ notice: string }>} */
  const site = resource(() => "api/site");
  return () => {
    if (site.error) return failure(site.error);
    const lines = site.value && (site.value.notice || t("site.noNotice")).split("\n").filter((line) => line.trim());
    const text = lines?.map((line) => h("p", { dir: "auto", class: "about" }, line));
    return h(
      "div",
      { class: "page narrow" },
      h("section", { class: "card" }, h("h1", {}, t("site.notice")), text),
      homeLink(),
    );
  };
});
