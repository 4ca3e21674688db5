// The field for a room's code, which takes any of the site's links too.

import { go } from "../../address.js";
import { CARD_LENGTH, DEVICE_CODE_LENGTH } from "../../constants.js";
import { games } from "../../games/registry.js";
import { offeredIdentity } from "../../identity.js";
import { joinRoom } from "../../room-actions.js";
import { state } from "../../state.js";
import { t } from "../../text.js";
import { fieldWithButton } from "../../ui/controls.js";
import { isSendable } from "../../ui/length.js";

/** The most characters that the field takes, so that its request is not too large for the server. */
const LONGEST_LINK = 4000;

/** Takes a room's code, a device's, a pupil's card, a puzzle as text, or any link to these, a challenge, an event or a group. @param {HTMLInputElement} input */
async function follow(input) {
  if (!input.reportValidity()) return;
  const typed = input.value;
  const reader = Object.values(games).find(({ files }) => files?.isPuzzleText(typed));
  if (reader) return reader.files?.open(new Blob([typed]));
  const letters = typed.replace(/[\s-]/g, "");
  const isPass = /^[a-z]+$/i.test(letters) && [DEVICE_CODE_LENGTH, CARD_LENGTH].includes(letters.length);
  const device = isPass ? letters : typed.match(/identity#(\S+)/i)?.[1];
  if (device) {
    offeredIdentity.set(device);
    return go("identity");
  }
  const event = typed.match(/events\/\w+(#[\w-]+)?|\bg\/\w{12,}/);
  if (event) return go(event[0]);
  const challenge = typed.match(new RegExp(`\\b(${Object.keys(games).join("|")})-\\w{20,}(\\?[\\w=&-]*)?`, "i"));
  if (challenge) return go(`c/${challenge[0]}`);
  if (!isSendable(input, LONGEST_LINK)) return;
  const role = /\/(w|tv)\//i.test(typed) ? "spectator" : "";
  // A room that wants a password, or has its guests wait, says so on its own page.
  await joinRoom(typed, role).catch((error) => {
    if (!error.room) throw error;
    state.lost = { code: error.room, error };
    go(`${role ? "w" : "r"}/${error.room}`);
  });
}

export const codeField = () =>
  fieldWithButton({
    label: t("home.code"),
    attributes: { required: true, autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" },
    action: t("home.join"),
    submit: follow,
  });
