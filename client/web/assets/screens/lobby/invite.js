import { siteURL } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { hidesCode } from "../../identity.js";
import { textOf } from "../../text.js";
import { button, copyField, toggle } from "../../ui/controls.js";
import { card, fields, folded, stack } from "../../ui/layout.js";
import { sharedURL } from "../result/links.js";
import { followWatchCode } from "../room/watch-code.js";

const t = textOf("party");

/** @param {string} code */
export const qrPicture = (code) =>
  h("img", {
    class: "qr",
    src: siteURL(`qr.svg?link=${encodeURIComponent(sharedURL(`r/${code}`))}`),
    alt: t("invite.qr"),
  });

/**
 * Every way into a room. `screenKey` is the host's, which lets a big screen in.
 *
 * @type {Part<{ code: string, heading: "h1" | "h2", screenKey?: string }>}
 */
export const inviteCard = part((props) => {
  const watchCode = followWatchCode(() => props().code);
  return () => {
    const { code, heading, screenKey } = props();
    const [url, hidden, key] = [sharedURL(`r/${code}`), hidesCode.get(), screenKey ? `#${screenKey}` : ""];
    // Closing the share sheet is reported as an error.
    const share = () => navigator.share({ title: "Flagrace", text: t("invitation.title"), url }).catch(() => {});
    const screen = { class: "button", href: siteURL(`tv/${hidden ? watchCode() : code}${key}`), target: "_blank" };
    return card(
      { title: t("lobby.invite"), heading },
      h(
        "div",
        { class: "invite" },
        stack(
          h("p", { class: "room-code" }, hidden ? "••••••" : code),
          "share" in navigator && button(t("invite.share"), share, { icon: "share", kind: "primary" }),
          h("a", screen, t("invite.screen")),
        ),
        !hidden && qrPicture(code),
      ),
      copyField({ label: t("lobby.link"), text: url, secret: hidden }),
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
