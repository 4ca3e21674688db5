import { siteURL } from "../address.js";
import { h } from "../draw/dom.js";
import { textOf } from "../text.js";
import { button, copyField } from "../ui/controls.js";
import { sharedURL } from "./share.js";

const t = textOf("party");

/** @param {string} code */
export const qrPicture = (code) =>
  h("img", {
    class: "qr",
    src: siteURL(`qr.svg?link=${encodeURIComponent(sharedURL(`r/${code}`))}`),
    alt: t("invite.qr"),
  });

/**
 * Every way into a room.
 *
 * @param {string} code
 * @param {"h1" | "h2"} heading
 * @param {string} [key] the host's, which lets a big screen in
 */
export function inviteCard(code, heading, key) {
  const url = sharedURL(`r/${code}`);
  // Closing the share sheet is reported as an error.
  const share = () => navigator.share({ title: "Flagrace", text: t("invitation.title"), url }).catch(() => {});
  return h(
    "section",
    { class: "card" },
    h(heading, {}, t("lobby.invite")),
    h(
      "div",
      { class: "invite" },
      h(
        "div",
        { class: "stack" },
        h("p", { class: "room-code" }, code),
        "share" in navigator && button(t("invite.share"), share, { icon: "share", kind: "primary" }),
        h(
          "a",
          { class: "button", href: siteURL(`tv/${code}${key ? `#${key}` : ""}`), target: "_blank" },
          t("invite.screen"),
        ),
      ),
      qrPicture(code),
    ),
    copyField({ label: t("lobby.link"), text: url }),
    h(
      "details",
      {},
      h("summary", {}, t("invite.more")),
      copyField({ label: t("invite.watch"), text: sharedURL(`w/${code}`) }),
    ),
  );
}
