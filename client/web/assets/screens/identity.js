// A player's own data: moving it to another device, exporting it, erasing it.

import { fetchJSON, fetchOK, siteURL } from "../address.js";
import { h } from "../dom.js";
import { connection, savedName, savedToken } from "../socket.js";
import { isolated, t } from "../text.js";
import { button, confirmed, copyField } from "../ui/controls.js";
import { homeLink, problem } from "../ui/pages.js";

/** @param {string} token */
const bearing = (token) => ({ Authorization: `Bearer ${token}` });

/** @param {string} format */
async function download(format) {
  const response = await fetchOK(`api/me/results?format=${format}`, { headers: bearing(connection.token) });
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: `flagrace-results.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function erase() {
  if (!(await confirmed(t("data.erase.sure"), t("data.erase"), t("confirm.cancel")))) return;
  await fetchOK("api/me/results", { method: "DELETE", headers: bearing(connection.token) });
  location.reload();
}

export function ownData() {
  const move = h("div", { class: "stack" });
  // The token rides in the fragment, which browsers keep from servers and their logs.
  const showLink = () =>
    move.replaceChildren(
      copyField(t("data.link"), siteURL(`identity#${connection.token}`)),
      h("p", { class: "aside" }, t("data.link.why")),
    );
  move.append(button(t("data.move"), showLink));
  return h(
    "section",
    { class: "card" },
    h("h2", {}, t("data.title")),
    move,
    h(
      "div",
      { class: "actions" },
      button(t("data.export", { format: "JSON" }), () => download("json")),
      button(t("data.export", { format: "CSV" }), () => download("csv")),
    ),
    button(t("data.erase"), erase, { kind: "dangerous" }),
  );
}

/** Taken out of the address at once, so that it stays out of the history. */
let offered = "";

/** Where an identity link leads. It changes nothing until the person agrees. @returns {Part} */
export function identityScreen() {
  offered = location.hash.slice(1) || offered;
  history.replaceState(null, "", siteURL("identity"));
  const el = h("section", { class: "card notice" }, h("h1", {}, t("identity.title")));
  async function offer() {
    const { player } = /** @type {{ player: string }} */ (await fetchJSON("api/me", { headers: bearing(offered) }));
    const { name } = /** @type {wire.Profile} */ (await fetchJSON(`api/players/${player}`));
    function accept() {
      savedToken.set(offered);
      if (name) savedName.set(name);
      location.replace(siteURL(`players/${player}`));
    }
    el.append(
      h("p", {}, t("identity.lead", { name: isolated(name || t("player.unknown")) })),
      h("div", { class: "actions" }, homeLink(), button(t("identity.accept"), accept, { kind: "primary" })),
    );
  }
  offer().catch((error) => el.append(problem(error), homeLink()));
  return { el };
}
