import { fetchJSON, linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { dateText, textOf } from "../../text.js";
import { button, toggle } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { actions } from "../../ui/layout.js";
import { actButton, listCard, targetEntry } from "./controls.js";

const t = textOf("admin");

const BAR_HOURS = 24;

/** A player's id, alone or in the address of their page. */
const PLAYER = /(?:^|\/players\/)([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:$|[/?#])/i;

/** @typedef {{ player?: string, name?: string, unknown?: boolean }} Who */

/** @param {admin.Session} session @param {Who} who @param {string} [report] */
async function askAndBan(session, { player, name, unknown }, report) {
  const barring = signal(false);
  const view = () => [
    unknown && h("p", {}, t("admin.ban.unknown")),
    h("p", {}, t("admin.ban.why")),
    h("p", {}, t("admin.ban.events")),
    toggle(t("admin.ban.address"), barring.get(), barring.set),
  ];
  const sure = await confirmed(name || t("admin.ban"), t("admin.ban"), { no: t("confirm.cancel"), view });
  return sure && session.act({ kind: "ban", target: player, report, hours: barring.get() ? BAR_HOURS : 0 });
}

/** @param {admin.Session} session @param {string} typed */
async function banByLink(session, typed) {
  const player = typed.match(PLAYER)?.[1].toLowerCase();
  if (!player) throw { code: "not_allowed", reason: "not_a_player" };
  /** @type {wire.Profile} */
  const { name, recent } = await fetchJSON(`api/players/${player}`);
  return askAndBan(session, { player, name, unknown: recent.length === 0 });
}

/** It is there while the player is not banned. @param {admin.Session} session @param {Who} who @param {string} [report] */
export const banButton = (session, who, report) =>
  Boolean(who.player) &&
  !session.now.all?.bans.some(({ player }) => player === who.player) &&
  button(t("admin.ban"), () => askAndBan(session, who, report));

/** A link to a player, by the best name that is known and the start of their id. @param {wire.Overview} all @param {string} player */
export function playerLink({ names, reports }, player) {
  const name = reports.find((report) => report.player === player && !report.event)?.name || names[player];
  return h(
    "a",
    linkTo(`players/${player}`),
    name && [h("bdi", {}, name), " · "],
    h("code", { dir: "ltr" }, player.slice(0, 8)),
  );
}

/** @param {admin.Session} session @param {wire.Overview} all */
export function bansCard(session, all) {
  /** @param {wire.StorageBan} ban */
  const row = ({ player, at }) =>
    h(
      "li",
      {},
      h("p", {}, playerLink(all, player), ` · ${dateText(at)}`),
      actions(actButton(session, { kind: "unban", target: player })),
    );
  return listCard(
    t("admin.bans"),
    each(all.bans, "player", row),
    targetEntry(t("admin.ban.whom"), t("admin.ban"), (typed) => banByLink(session, typed)),
  );
}
