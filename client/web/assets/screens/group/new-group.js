// Making a group: anew, or from the room that the player is in.

import { MAX_GROUP_NAME_LENGTH } from "../../constants.js";
import { h } from "../../draw/dom.js";
import { savedName } from "../../identity.js";
import { write } from "../../resource.js";
import { textOf } from "../../text.js";
import { fieldWithButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { isSendable } from "../../ui/length.js";

const t = textOf("groups");

/**
 * @param {"new" | "newClass" | "keep"} kind
 * @param {Partial<wire.NewGroup>} fields
 * @param {(group: wire.Group) => unknown} made
 */
export function askForGroup(kind, fields, made) {
  /** @param {HTMLInputElement} input @param {() => void} done */
  async function create(input, done) {
    if (!isSendable(input, MAX_GROUP_NAME_LENGTH)) return;
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const group = await write("POST", "api/groups", { name: input.value, owner: savedName.get(), zone, ...fields });
    done();
    made(group);
  }
  /** @param {() => void} done */
  const view = (done) => [
    h("p", {}, t(`group.${kind}.why`)),
    fieldWithButton({
      label: t("group.name"),
      attributes: { required: true, pattern: ".*\\S.*", dir: "auto" },
      action: t("group.create"),
      options: { kind: "primary" },
      submit: (input) => create(input, done),
    }),
  ];
  openDialog(t(`group.${kind}`), view, { dismissal: t("confirm.cancel"), typing: true });
}
