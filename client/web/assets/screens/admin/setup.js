// What a host has still to see to: HTTPS, a proxy, backups and the disk.

import { h } from "../../draw/dom.js";
import { dateText, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { actions } from "../../ui/layout.js";
import { copyField, sharedURL } from "../../ui/share.js";
import { listCard } from "./controls.js";
import { sizeText } from "./nodes.js";
import { asOperator } from "./session.js";

const t = textOf("admin");

/** A disk should have room for one more backup, and this much besides. */
const SPARE_BYTES = 1e9;

/** What is still to do has a detail, such as the flag that would do it. @typedef {{ text: string, detail?: string }} Item */

/** @param {wire.NodesState[]} nodes @returns {Item} */
function backups(nodes) {
  const states = nodes.map((node) => node.backups);
  const [latest] = [...states].sort((a, b) => b.at - a.at);
  const failure = states.find((state) => state.failure)?.failure;
  if (failure) return { text: t("admin.backups.failed"), detail: failure };
  if (states.some(({ everyMs }) => everyMs === 0))
    return { text: t("admin.backups.off"), detail: "--backup-every 24h" };
  if (latest.kept === 0) return { text: t("admin.backups.soon") };
  return { text: t("admin.backups.done", { time: dateText(latest.at), size: sizeText(latest.bytes) }) };
}

/** @param {wire.NodesState[]} nodes @returns {Item[]} none on a system that does not tell */
function disk(nodes) {
  const [fullest] = nodes.filter(({ freeBytes }) => freeBytes >= 0).sort((a, b) => a.freeBytes - b.freeBytes);
  if (!fullest) return [];
  const size = sizeText(fullest.freeBytes);
  return fullest.freeBytes < fullest.fileBytes + SPARE_BYTES
    ? [{ text: t("admin.disk.toDo", { size }), detail: "--keep-replays 90" }]
    : [{ text: t("admin.disk.done", { size }) }];
}

/** @param {Item} item */
const row = ({ text, detail }) =>
  h(
    "li",
    {},
    h(
      "p",
      {},
      h("span", { class: `badge ${detail ? "to-do" : ""}` }, t(detail ? "admin.setup.toDo" : "admin.setup.done")),
      " ",
      text,
    ),
    detail && h("code", { dir: "ltr", lang: "en" }, detail),
  );

/** @param {wire.Overview} all */
export function setupCard({ nodes, invitation }) {
  const answering = nodes.filter(({ status }) => status !== "no_answer");
  const proxy = answering.find((node) => node.untrustedProxy)?.untrustedProxy;
  /** @type {Item[]} */
  const items = [
    location.protocol === "https:"
      ? { text: t("admin.https.done") }
      : { text: t("admin.https.toDo"), detail: "flagrace --domain example.org" },
    ...(proxy ? [{ text: t("admin.proxy.toDo"), detail: `--trusted-proxies ${proxy}` }] : []),
    ...(answering.length > 0 ? [backups(answering), ...disk(answering)] : []),
  ];
  const name = `flagrace-${new Date().toISOString().slice(0, 10)}.db`;
  return listCard(t("admin.setup"), items.sort((a, b) => Number(!a.detail) - Number(!b.detail)).map(row), [
    invitation && copyField({ label: t("admin.invitation"), text: sharedURL(invitation) }),
    actions(button(t("admin.download"), () => download("api/admin/backup", name, asOperator()))),
  ]);
}
