import { go, siteURL } from "../../address.js";
import { MAX_PASSWORD_LENGTH } from "../../constants.js";
import { h, part } from "../../draw/dom.js";
import { effect, observable, onDispose, watch } from "../../draw/signal.js";
import { errorText } from "../../error-text.js";
import { hidesCode, isBigScreen } from "../../identity.js";
import { roomScreens } from "../../preload.js";
import { joinRoom } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { leftSoloRooms, RESUME_AFTER, savedRole, state } from "../../state.js";
import { isolated, textOf } from "../../text.js";
import { button, checkFields, field, onSubmit } from "../../ui/controls.js";
import { actions, card } from "../../ui/layout.js";
import { isSendable } from "../../ui/length.js";
import { nameField } from "../../ui/name.js";
import { homeLink } from "../../ui/pages.js";
import { isWatchCode } from "../room/watch-code.js";

const t = textOf("party");

/** How often a newcomer who waits for the host asks again, as does a big screen at a locked room. */
const KNOCK_EVERY_MS = 2000;

/**
 * What a room's address shows to someone who has no seat in it. Nobody is seated
 * without a click, unless this browser already had the seat or is a big screen.
 *
 * @type {Part<Route>}
 */
export const screen = part((props) => {
  const code = props().id;
  if (leftSoloRooms.has(code) && props().page === "r") {
    effect(() => go("", "replaceState"));
    return () => undefined;
  }
  /** The role that the link is for. */
  const role = props().page === "r" && !isWatchCode(code) ? "player" : "spectator";
  const lost = state.lost?.code === code ? state.lost.error : undefined;
  const known = isBigScreen || savedRole(code) === role || (role === "player" && Boolean(savedRole(code)));
  const needsPassword = lost?.code === "wrong_password";
  const now = observable({ refusal: lost, resuming: !lost && !state.room && known, needsPassword });
  // A big screen is a guest of its own, so watching one's own race there costs no seat.
  if (props().page === "w" && savedRole(code) === "player") location.replace(siteURL(`tv/${code}`));
  /** The role that was last asked for, and the password that went with it. The host's button gives a big screen a key. */
  let asked = { role: savedRole(code) ?? role, secret: isBigScreen ? props().hash.slice(1) : "" };
  /** @type {HTMLInputElement | undefined} */
  let password;

  /** @param {string} role */
  async function join(role) {
    try {
      asked = { role, secret: password?.isConnected ? password.value : asked.secret };
      await joinRoom(code, role, asked.secret);
    } catch (error) {
      const refusal = { .../** @type {wire.Error} */ (error) };
      if (refusal.reason === "seated") return location.replace(siteURL(`tv/${code}`));
      now.refusal = refusal;
      now.needsPassword ||= refusal.code === "wrong_password";
      // A seat that was being resumed is asked for again when the connection or the service returns.
      now.resuming &&= refusal.code === "offline" || refusal.code in RESUME_AFTER;
    }
  }

  const rejoin = () => join(asked.role);

  /** Joins with what has been typed, unless some of it is too long. @param {string} role */
  const submit = (role) =>
    checkFields(document.body) && (!password?.isConnected || isSendable(password, MAX_PASSWORD_LENGTH)) && join(role);

  // Each refusal is a new object, so each leads to one more try.
  watch(
    () => connection.state === "online" && (now.refusal ?? true),
    (online) => {
      const refused = now.refusal?.code ?? "";
      if (now.needsPassword) password?.focus();
      const knocking = refused === "waiting" || (isBigScreen && refused === "locked");
      if (!online || !(now.resuming || knocking)) return;
      const timer = setTimeout(rejoin, knocking ? KNOCK_EVERY_MS : (RESUME_AFTER[refused] ?? 0));
      onDispose(() => clearTimeout(timer));
    },
  );
  // The room's screen is fetched now, because someone who joins just before the start has no time for it later.
  if (!now.resuming) roomScreens.party.load().catch(() => {});

  function content() {
    const { refusal, resuming, needsPassword } = now;
    if (code === "-") return [h("h1", {}, t("invitation.resuming")), actions(homeLink())]; // the tab knows its room
    if (resuming) return [h("h1", {}, t("invitation.resuming"))];
    if (refusal?.code === "no_such_room") {
      return [h("h1", {}, t("invitation.gone")), h("p", {}, errorText(refusal)), actions(homeLink())];
    }
    if (refusal?.code === "replaced") {
      const playHere = button(t("invitation.playHere"), rejoin, { kind: "primary" });
      return [h("h1", {}, t("invitation.replaced")), h("p", {}, errorText(refusal)), actions(homeLink(), playHere)];
    }
    if (refusal?.code === "waiting") {
      return [
        h("h1", {}, t("invitation.waiting")),
        h("p", { role: "status" }, errorText(refusal)),
        refusal.name && h("p", {}, t("invitation.seenAs", { name: isolated(refusal.name) })),
        actions(homeLink()),
      ];
    }
    if (refusal?.code === "removed") return [h("h1", {}, errorText(refusal)), actions(homeLink())];
    const watching = role === "spectator";
    const problem =
      refusal?.code === "not_allowed" && !refusal.reason && !watching
        ? t("invitation.solo")
        : refusal && errorText(refusal);
    const secret = {
      type: "password",
      autocomplete: "off",
      "data-draft": true,
      onkeydown: onSubmit(() => submit(role)),
    };
    return [
      h("h1", {}, t(watching ? "invitation.toWatch" : "invitation.title")),
      !isWatchCode(code) && !hidesCode.get() && h("p", { class: "room-code" }, code.toUpperCase()),
      nameField(),
      needsPassword && field(t("access.password"), h("input", { ...secret, ref: (el) => (password = el) })),
      h("p", { class: "problem", role: "alert" }, problem),
      actions(
        button(t("invitation.watch"), () => submit("spectator"), { icon: "eye", kind: watching ? "primary" : "" }),
        !watching && button(t("invitation.join"), () => submit("player"), { kind: "primary", icon: "flag" }),
      ),
    ];
  }

  return () => card({ kind: "notice" }, content());
});
