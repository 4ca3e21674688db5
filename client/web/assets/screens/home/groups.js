// The player's groups, with how many are in each one's room.

import { linkTo } from "../../address.js";
import { each, h, part } from "../../draw/dom.js";
import { polling, resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { t } from "../../text.js";
import { icon } from "../../ui/icon.js";

const ASK_EVERY_MS = 10_000;

/** @param {wire.GroupSummary} group */
const row = ({ id, name, here }) =>
  h(
    "li",
    {},
    h(
      "a",
      { class: "button", ...linkTo(`g/${id}`) },
      icon("people"),
      h("bdi", { translate: "no" }, name),
      here > 0 && h("span", { class: "badge streak" }, t("group.here", { count: here })),
    ),
  );

/** Those where someone is come first. @type {Part<{ most?: number }>} */
export const groupList = part((props) => {
  const beat = polling(ASK_EVERY_MS);
  let hasAny = false;
  /** @type {Resource<{ groups: wire.GroupSummary[] }>} */
  const own = resource(() => connection.player && `api/groups#${beat() * Number(hasAny)}`);
  return () => {
    const groups = [...(own.value?.groups ?? [])].sort((a, b) => b.here - a.here).slice(0, props().most);
    hasAny = groups.length > 0;
    return hasAny ? h("ul", { class: "groups" }, each(groups, "id", row)) : undefined;
  };
});
