// What is seldom needed of a group, in one sheet.

import { MAX_GROUP_NAME_LENGTH } from "../../constants.js";
import { h } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { textOf } from "../../text.js";
import { button, fieldWithButton, gameChoice } from "../../ui/controls.js";
import { sheetButton } from "../../ui/dialog.js";
import { actions } from "../../ui/layout.js";
import { isSendable } from "../../ui/length.js";
import { menu } from "../../ui/menu.js";
import { reportButton } from "../../ui/report.js";
import { showError } from "../../ui/toast.js";
import { isOwner } from "./invite.js";
import { isSure } from "./members.js";

const t = textOf("groups");

/** @param {groups.Live} live */
function settings({ latest, change }) {
  const group = latest();
  /** @param {wire.GroupChange} body */
  const set = (body) => change("PATCH", "", body);
  /** @param {"renew" | "newSeason" | "delete" | "leave"} what @param {() => Promise<void>} act @param {string} [kind] */
  const asking = (what, act, kind) =>
    button(t(`group.${what}`), async () => (await isSure(t(`group.${what}`), t(`group.${what}.why`))) && act(), {
      kind,
    });
  /** @type {[string, string][]} */
  const zones = [...new Set([group.zone, "UTC", ...Intl.supportedValuesOf("timeZone")])]
    .sort()
    .map((zone) => [zone, zone.replaceAll("_", " ")]);
  return [
    isOwner(group) && [
      fieldWithButton({
        label: t("group.name"),
        attributes: { required: true, pattern: ".*\\S.*", dir: "auto", value: group.name },
        action: t("group.save"),
        submit: (input) => isSendable(input, MAX_GROUP_NAME_LENGTH) && set({ name: input.value }),
      }),
      menu(t("group.zone"), zones, group.zone, (zone) => void set({ zone }).catch(showError)),
      !group.class && [
        gameChoice(group.game, (game) => set({ game })),
        h("p", { class: "aside" }, t("group.game.why")),
      ],
      h(
        "div",
        { class: "tiled" },
        asking("renew", () => set({ renewInvite: true })),
        !group.class && asking("newSeason", () => set({ newSeason: true })),
      ),
    ],
    actions(
      asking("leave", () => change("DELETE", `/members/${connection.player}`)),
      isOwner(group) && asking("delete", () => change("DELETE", ""), "dangerous"),
    ),
    reportButton([[group.name, { kind: "group", group: group.id }]]),
  ];
}

/** @param {groups.Live} live */
export const settingsButton = (live) =>
  sheetButton(t("group.settings"), () => settings(live), { icon: "more", kind: "bare" });
