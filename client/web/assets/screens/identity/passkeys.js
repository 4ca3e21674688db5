// Passkeys, which bring a player back with no other device at hand.

import { fetchJSON } from "../../address.js";
import { savedValue } from "../../browser-storage.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { savedName } from "../../identity.js";
import { resource, write } from "../../resource.js";
import { connection } from "../../socket.js";
import { state } from "../../state.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { actions, card } from "../../ui/layout.js";

const t = textOf("devices");

/** They need HTTPS or localhost, a name and not a number for the host, and a browser that reads and writes them as JSON. */
export const hasPasskeys =
  "parseCreationOptionsFromJSON" in (window.PublicKeyCredential ?? {}) && /[a-z]$/i.test(location.hostname);

/** EdDSA, ES256 and RS256, by their numbers in COSE. */
const ALGORITHMS = [-8, -7, -257];

/** Gives the browser's answer, or nothing if the person has closed its dialog. @param {Promise<Credential | null>} asked */
const answerTo = (asked) =>
  asked.catch((error) => {
    if (error.name !== "NotAllowedError") throw { code: "not_allowed", reason: "no_passkey" };
  });

/** Reports whether it has. */
export async function addPasskey() {
  const { challenge } = await fetchJSON("api/passkeys/challenge");
  const name = savedName.get();
  const publicKey = PublicKeyCredential.parseCreationOptionsFromJSON({
    challenge,
    rp: { name: state.site.name || "Flagrace" },
    user: { id: "", name, displayName: name },
    pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: "public-key", alg })),
    authenticatorSelection: { residentKey: "required" },
  });
  publicKey.user.id = Uint8Array.from(connection.player.match(/\w\w/g) ?? [], (pair) => Number.parseInt(pair, 16));
  const passkey = await answerTo(navigator.credentials.create({ publicKey }));
  if (passkey) await write("POST", "api/me/passkeys", { name, passkey });
  return Boolean(passkey);
}

/** @returns {Promise<wire.DevicesPass | undefined>} */
export async function usePasskey() {
  const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON(await fetchJSON("api/passkeys/challenge"));
  const passkey = await answerTo(navigator.credentials.get({ publicKey }));
  return passkey ? write("POST", "api/passkeys", { passkey }) : undefined;
}

const declinedBy = savedValue("noPasskey", "");

/** Offers one to a player who has none, until they say no. Show it only where they have something to lose. */
export const passkeyOffer = part(() => {
  const added = signal(false);
  const isWanted = () => hasPasskeys && declinedBy.get() !== connection.player;
  /** @type {Resource<wire.OwnDevices>} */
  const ways = resource(() => (isWanted() ? "api/me/devices" : ""));
  return () => {
    if (!isWanted() || ways.value?.passkeys !== 0 || ways.value.pupil) return undefined;
    return card(
      {},
      h("p", { role: "status" }, t(added.get() ? "passkey.added" : "passkey.why")),
      !added.get() &&
        actions(
          button(t("passkey.decline"), () => declinedBy.set(connection.player), { kind: "quiet" }),
          button(t("passkey.add"), async () => added.set(await addPasskey())),
        ),
    );
  };
});
