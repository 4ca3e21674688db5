// An entrant's name, which they or the organiser can correct.

import { textOf } from "../../text.js";
import { fieldWithButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { isSendable, MOST } from "../../ui/length.js";

const t = textOf("events", "party");

export const nameAttributes = { required: true, pattern: ".*\\S.*", dir: "auto" };

/** @param {HTMLInputElement} input @param {wire.Event} event */
export const isEntrantName = (input, { classroom }) => isSendable(input, classroom ? MOST.pupil : MOST.name);

/**
 * @param {wire.Event} event
 * @param {string} name the one that the entrant has
 * @param {(name: string) => Promise<unknown>} save
 */
export function askForName(event, name, save) {
  openDialog(name, (done) =>
    fieldWithButton({
      label: t("member.newName"),
      attributes: { ...nameAttributes, value: name },
      action: t("member.rename"),
      submit: (input) => isEntrantName(input, event) && save(input.value).then(done),
    }),
  );
}
