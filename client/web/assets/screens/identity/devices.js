// A player's other devices: adding one, a passkey, and signing them out.

import { tickingNow } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { savedName } from "../../identity.js";
import { resource, write } from "../../resource.js";
import { connection } from "../../socket.js";
import { textOf, timeText } from "../../text.js";
import { button } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { fields, folded } from "../../ui/layout.js";
import { inFours, privatePictures } from "../../ui/qr.js";
import { copyField, sharedURL } from "../../ui/share.js";
import { deviceLinkPath } from "./link.js";
import { addPasskey, hasPasskeys } from "./passkeys.js";
import { playAs } from "./players.js";

const t = textOf("devices");

/** @type {Part<wire.DeviceCode & { again(): Promise<void> }>} */
const shownCode = part((props) => {
  const picture = signal("");
  privatePictures([sharedURL(`identity#${props().code}`)]).then(
    ([url]) => picture.set(url),
    () => {}, // the code can still be typed
  );
  return () => {
    const { code, until = 0, again } = props();
    const left = until - tickingNow();
    if (left <= 0) return button(t("device.again"), again, { icon: "again" });
    return fields(
      h("p", {}, t("device.how")),
      h("p", { class: "room-code", translate: "no" }, inFours(code)),
      picture.get() &&
        h("img", { class: "device-qr", src: picture.get(), alt: t("device.qr"), width: 144, height: 144 }),
      h("p", { class: "aside", role: "timer" }, t("device.lasts", { time: timeText(left, 0) })),
    );
  };
});

async function signOut() {
  const view = () => h("p", {}, t("device.signOut.why"));
  if (await confirmed(t("device.signOut"), t("device.signOut.yes"), { no: t("confirm.cancel"), view }))
    playAs(await write("POST", "api/me/sign-out"), "me");
}

export const deviceFields = part(() => {
  const offer = signal(/** @type {wire.DeviceCode | undefined} */ (undefined));
  /** @type {Resource<wire.OwnDevices>} */
  const ways = resource(() => "api/me/devices");
  const again = async () => offer.set(await write("POST", "api/me/codes", { name: savedName.get() }));
  return () => {
    const [{ passkeys = 0, pupil } = {}, shown] = [ways.value, offer.get()];
    if (pupil) return h("p", {}, t("device.pupil"));
    return fields(
      shown ? shownCode({ key: shown.code, ...shown, again }) : button(t("data.move"), again, { icon: "plus" }),
      shown &&
        folded(
          t("device.link"),
          copyField({ label: t("data.link"), text: sharedURL(deviceLinkPath(connection.token)) }),
          h("p", { class: "aside" }, t("data.link.why")),
        ),
      hasPasskeys && [
        button(t("passkey.add"), () => addPasskey().then(ways.retry)),
        h("p", { class: "aside", role: "status" }, t(passkeys > 0 ? "passkey.added" : "passkey.why")),
      ],
      button(t("device.signOut"), signOut),
    );
  };
});
