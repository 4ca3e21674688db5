// An entrant's name, which they or the organiser can correct.

import { MAX_NAME_LENGTH, MAX_PUPIL_NAME_LENGTH } from "../../constants.js";
import { textOf } from "../../text.js";
import { fieldWithButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { isSendable } from "../../ui/length.js";

const t = textOf("events", "party");

export const nameAttributes = { required: true, pattern: ".*\\S.*", dir: "auto" };

/** @param {HTMLInputElement} input @param {wire.Event} event */
export const isEntrantName = (input, { classroom }) =>
  isSendable(input, classroom ? MAX_PUPIL_NAME_LENGTH : MAX_NAME_LENGTH);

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
