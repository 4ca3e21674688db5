// Who plays in this browser. A device's code, a pupil's card and a device link lead here, and change nothing until the person agrees.

import { authHeader, go } from "../../address.js";
import { CARD_LENGTH } from "../../constants.js";
import { each, h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { NEW_PLAYER, offeredIdentity, savedName } from "../../identity.js";
import { resource, write } from "../../resource.js";
import { connection } from "../../socket.js";
import { isolated, language, textOf } from "../../text.js";
import { button, fieldWithButton } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { actions, noticeCard } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";
import { inFours } from "../../ui/qr.js";
import { readDeviceLink } from "./link.js";
import { hasPasskeys, usePasskey } from "./passkeys.js";
import { forgetPlayer, otherPlayers, playAs, savedPupil } from "./players.js";

const t = textOf("devices", "records");

/** @param {string} code @param {string} next */
async function redeem(code, next) {
  /** @type {wire.DevicesPass} */
  const pass = await write("POST", `api/codes?language=${language()}`, { code });
  playAs(pass, next || (pass.pupil ? "g" : "me"));
}

/** A card can be read any number of times, so its pupil is named before they agree. @type {Part<{ code: string, cancel: Child }>} */
const codeOffer = part((props) => {
  const { code } = props();
  /** @type {Resource<wire.DevicesPass>} */
  const card = resource(
    () => (code.length === CARD_LENGTH ? `api/codes?language=${language()}` : ""),
    () => ({ method: "POST", body: JSON.stringify({ code }) }),
  );
  return () => {
    const name = card.value?.pupil;
    const isKnown = code.length !== CARD_LENGTH || Boolean(name);
    return noticeCard(
      name ? t("identity.areYou", { name: isolated(name) }) : t("identity.title"),
      h("p", { class: "room-code small", translate: "no" }, inFours(code.toUpperCase())),
      card.error ? errorLine(card.error) : isKnown && !name && h("p", {}, t("identity.code.lead")),
      actions(props().cancel, isKnown && button(t("identity.accept"), () => redeem(code, ""), { kind: "primary" })),
    );
  };
});

/** @type {Part<ReturnType<typeof readDeviceLink> & { cancel: Child }>} */
const linkOffer = part((props) => {
  const { token, name, erasedAt } = props();
  /** @type {Resource<{ player: string }>} */
  const owner = resource(
    () => "api/me",
    () => ({ headers: authHeader(token) }),
  );
  // A link that was saved from an earlier release has no name in it.
  /** @type {Resource<wire.Profile>} */
  const profile = resource(() => (owner.value && !name ? `api/players/${owner.value.player}` : ""));
  return () => {
    const [player, known] = [owner.value?.player, name || profile.value?.name];
    const accept = () => playAs({ token, name: known, erasedAt }, `players/${player}`);
    return noticeCard(
      t("identity.title"),
      owner.error && [errorLine(owner.error), props().cancel],
      player && [
        h("p", {}, t("identity.lead", { name: isolated(known || t("player.unknown")) })),
        actions(props().cancel, button(t("identity.accept"), accept, { kind: "primary" })),
      ],
    );
  };
});

/** @param {string} next the path to go on to */
function chooser(next) {
  /** @param {import("./players.js").Pass} pass */
  function row(pass) {
    const label = t("identity.forget", { name: isolated(pass.name ?? "") });
    const view = () => h("p", {}, t("identity.forget.why"));
    const forget = async () => (await confirmed(label, label, { no: t("confirm.cancel"), view })) && forgetPlayer(pass);
    return h(
      "li",
      { class: "field-row" },
      button(pass.name ?? "", () => playAs(pass, next), { icon: "person", kind: "wide" }),
      button(label, forget, { icon: "stop", kind: "bare quiet" }),
    );
  }
  async function withPasskey() {
    const pass = await usePasskey();
    if (pass) playAs(pass, next || "me");
  }
  const name = isolated(savedPupil.get() || savedName.get());
  return noticeCard(
    t("identity.who"),
    h("p", { role: "status" }, connection.signedOut ? t("reason.signed_out") : t("identity.now", { name })),
    h("ul", { class: "stack" }, each(otherPlayers.get(), "token", row)),
    fieldWithButton({
      label: t("identity.code"),
      attributes: { required: true, autocapitalize: "characters", spellcheck: "false", dir: "ltr" },
      action: t("identity.accept"),
      submit: (input) => input.reportValidity() && redeem(input.value, next),
    }),
    h("p", { class: "aside" }, t("identity.code.where")),
    hasPasskeys && button(t("passkey.use"), withPasskey),
    button(t("identity.new"), () => playAs({ token: NEW_PLAYER }, next), { icon: "plus" }),
  );
}

/** @type {Part<Route>} */
export const screen = part((props) => {
  const offered = signal(offeredIdentity.get());
  // A pupil who has come back by the cookie is not known for one.
  /** @type {Resource<wire.OwnDevices>} */
  const ways = resource(() => (connection.signedOut ? "" : connection.player && "api/me/devices"));
  watch(
    () => ways.value?.pupil,
    (pupil) => pupil && !savedPupil.get() && savedPupil.set(savedName.get()),
  );
  /** @param {string} fragment */
  function offer(fragment) {
    offeredIdentity.set(fragment);
    offered.set(fragment);
  }
  watch(
    () => props().page === "identity" && props().hash,
    (hash) => {
      if (!hash) return;
      offer(hash.slice(1));
      go("identity", "replaceState");
    },
  );
  return () => {
    const [link, group] = [readDeviceLink(offered.get()), new URLSearchParams(props().search).get("g")];
    const cancel = button(t("confirm.cancel"), () => offer(""));
    if (group !== null || !link.token) return chooser(group ? `g/${encodeURIComponent(group)}` : "");
    return link.token.length > CARD_LENGTH
      ? linkOffer({ key: link.token, ...link, cancel })
      : codeOffer({ key: link.token, code: link.token, cancel });
  };
});
