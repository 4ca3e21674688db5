import { authHeader, go, siteURL } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { offeredIdentity, savedErasure, savedName, savedToken } from "../../identity.js";
import { resource } from "../../resource.js";
import { isolated, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { actions, noticeCard } from "../../ui/layout.js";
import { errorLine, homeLink } from "../../ui/pages.js";
import { readDeviceLink } from "./link.js";

const t = textOf("records");

/** Where a device link leads. It changes nothing until the person agrees. @type {Part<Route>} */
export const screen = part((props) => {
  const offered = signal(readDeviceLink(props().hash.slice(1) || offeredIdentity.get()));
  watch(
    () => props().hash,
    (hash) => {
      if (!hash) return;
      offeredIdentity.set(hash.slice(1));
      offered.set(readDeviceLink(hash.slice(1)));
      go("identity", "replaceState");
    },
  );
  /** @type {Resource<{ player: string }>} */
  const owner = resource(
    () => `api/me#${offered.get().token}`,
    () => ({ headers: authHeader(offered.get().token) }),
  );
  // A link that was saved from an earlier release has no name in it.
  /** @type {Resource<wire.Profile>} */
  const profile = resource(() => (owner.value && !offered.get().name ? `api/players/${owner.value.player}` : ""));
  const name = () => offered.get().name || profile.value?.name;

  /** @param {string} player */
  function accept(player) {
    savedToken.set(offered.get().token);
    savedName.set(name() || savedName.get());
    savedErasure.set(offered.get().erasedAt || 0);
    offeredIdentity.clear();
    location.replace(siteURL(`players/${player}`));
  }

  return () => {
    const player = owner.path.endsWith(offered.get().token) && !owner.error && owner.value?.player;
    return noticeCard(
      t("identity.title"),
      owner.error && [errorLine(owner.error), homeLink()],
      player && [
        h("p", {}, t("identity.lead", { name: isolated(name() || t("player.unknown")) })),
        actions(
          homeLink(),
          button(t("identity.accept"), () => accept(player), { kind: "primary" }),
        ),
      ],
    );
  };
});
