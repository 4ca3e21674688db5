import { h, part } from "../../draw/dom.js";
import { dateText, textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { failure, homeLink, problem } from "../../ui/pages.js";
import { openDesk } from "./desk.js";
import { docketCards, listCard } from "./docket.js";
import { nodeCards } from "./nodes.js";
import { siteCard } from "./site.js";
import "./admin.css";

const t = textOf("admin");

/** @param {admin.Entry} entry */
const logRow = ({ at, by, kind, target }) =>
  h(
    "li",
    {},
    h("p", {}, `${dateText(at)} · ${tOr(`admin.${kind}`, kind)}`),
    h("p", { class: "aside", dir: "ltr" }, [target, by].filter(Boolean).join(" · ")),
  );

/** The operator's page. @type {Part<Route>} */
export const screen = part((props) => {
  const desk = openDesk(() => props().hash);
  return () => {
    const { all, error, signedOut } = desk.now;
    const title = h("h1", {}, t("admin.title"));
    if (signedOut)
      return h(
        "section",
        { class: "card notice" },
        title,
        h("p", {}, t("admin.signedOut")),
        h("code", { dir: "ltr" }, "flagrace admin"),
        homeLink(),
      );
    if (!all) return error && failure(error);
    const head = h(
      "section",
      { class: "card" },
      title,
      error && problem(error),
      h("p", { class: "aside" }, t("admin.until", { time: dateText(all.signIn.until) })),
      h(
        "p",
        { class: "actions" },
        button(t("admin.revoke"), () => desk.act({ kind: "revoke", target: all.signIn.id })),
      ),
    );
    return h(
      "div",
      { class: "page columns admin" },
      h("div", { class: "stack" }, head, docketCards(desk, all)),
      h(
        "div",
        { class: "stack" },
        nodeCards(desk, all.nodes),
        siteCard({ desk, settings: all.settings }),
        listCard(t("admin.log"), all.log.map(logRow)),
      ),
    );
  };
});
