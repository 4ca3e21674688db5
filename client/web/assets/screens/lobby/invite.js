import { siteURL } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { hidesCode } from "../../identity.js";
import { textOf } from "../../text.js";
import { toggle } from "../../ui/controls.js";
import { icon } from "../../ui/icon.js";
import { fields, folded, stack } from "../../ui/layout.js";
import { pictureURL } from "../../ui/qr.js";
import { copyField, shareButton, sharedURL } from "../../ui/share.js";
import { followWatchCode } from "../room/watch-code.js";

const t = textOf("party");

/** @param {string} code */
export const qrPicture = (code) =>
  h("img", {
    class: "qr",
    src: pictureURL(sharedURL(`r/${code}`)),
    alt: t("invite.qr"),
  });

/** @param {string} code */
const inviteButton = (code) =>
  shareButton({ label: t("invite.share"), text: sharedURL(`r/${code}`), secret: hidesCode.get() });

/** @param {string} code */
export const linkField = (code) =>
  copyField({ label: t("lobby.link"), text: sharedURL(`r/${code}`), secret: hidesCode.get() });

/** The code to read out and the picture to scan, with a button between them. @param {string} code */
export const invitation = (code) =>
  h(
    "div",
    { class: "invite" },
    stack(h("p", { class: "room-code", translate: "no" }, hidesCode.get() ? "••••••" : code), inviteButton(code)),
    !hidesCode.get() && qrPicture(code),
  );

/** The ways to watch a room. `screenKey` is the host's, which lets a big screen in. @type {Part<{ code: string, screenKey?: string }>} */
export const watchingLinks = part((props) => {
  const watchCode = followWatchCode(() => props().code);
  return () => {
    const { code, screenKey } = props();
    const [hidden, key] = [hidesCode.get(), screenKey ? `#${screenKey}` : ""];
    const screen = { class: "button", href: siteURL(`tv/${hidden ? watchCode() : code}${key}`), target: "_blank" };
    return fields(
      h("a", screen, icon("expand"), t("invite.screen")),
      folded(
        t("invite.more"),
        watchCode() &&
          fields(
            copyField({ label: t("invite.watch"), text: sharedURL(`w/${watchCode()}`) }),
            h("p", { class: "aside" }, t("invite.watch.why")),
            copyField({
              label: t("invite.overlay"),
              text: sharedURL(`tv/${watchCode()}?overlay${key}`),
              secret: hidden,
            }),
            toggle(t("invite.hide"), hidden, hidesCode.set),
          ),
      ),
    );
  };
});
