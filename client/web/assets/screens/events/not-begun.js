import { h, part } from "../../draw/dom.js";
import { resource } from "../../resource.js";
import { isolated, textOf } from "../../text.js";
import { card } from "../../ui/layout.js";

const t = textOf("events");

/** Tells a teacher which of the class have played none of an assignment. @type {Part<{ event: wire.Event }>} */
export const notBegunCard = part((props) => {
  /** @type {Resource<wire.Group>} */
  const group = resource(() => `api/groups/${props().event.group}`);
  return () => {
    const begun = new Set(
      props().event.standings.flatMap(({ player, marks = "" }) => (/[01]/.test(marks) ? player : [])),
    );
    const names = group.value?.members.flatMap(({ player, name, owner }) =>
      owner || begun.has(player) ? [] : isolated(name),
    );
    if (!names?.length) return undefined;
    return card(
      { title: t("event.notBegun", { count: names.length }), kind: "not-begun" },
      h(
        "ul",
        { class: "names", translate: "no" },
        names.map((name) => h("li", {}, name)),
      ),
    );
  };
});
