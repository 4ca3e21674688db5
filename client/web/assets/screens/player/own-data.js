// A player's own data: moving it to another device, exporting it, erasing it.

import { fetchJSON, fetchOK } from "../../address.js";
import { h } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { savedName, suggestName } from "../../identity.js";
import { savedDailyTry } from "../../last-played.js";
import { asPlayer } from "../../resource.js";
import { connection } from "../../socket.js";
import { language, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { confirmed, sheetButton } from "../../ui/dialog.js";
import { download, spreadsheetQuery } from "../../ui/download.js";
import { actions, fields } from "../../ui/layout.js";
import { copyField, sharedURL } from "../../ui/share.js";
import { deviceFields } from "../identity/devices.js";

const t = textOf("records");

/** @param {string} format */
const exportAs = (format) =>
  download(`api/me/results?format=${format}&${spreadsheetQuery()}`, `flagrace-results.${format}`);

/** It rounds up, to whole days or hours. @param {number} ms */
function spanText(ms) {
  const [unit, size] = ms > 48 * 3_600_000 ? ["day", 86_400_000] : ["hour", 3_600_000];
  return Math.ceil(ms / size).toLocaleString(`${language()}-u-nu-latn`, { style: "unit", unit, unitDisplay: "long" });
}

async function erase() {
  const { holdMs } = await fetchJSON("api/site/backups");
  const backups = holdMs > 0 && t("data.erase.backups", { time: spanText(holdMs) });
  const view = () => h("p", {}, t("data.erase.groups"), " ", backups);
  if (!(await confirmed(t("data.erase.sure"), t("data.erase"), { no: t("confirm.cancel"), view }))) return;
  await fetchOK("api/me/results", asPlayer("DELETE"));
  savedName.set(suggestName()); // the server tells other devices, if it had stored the name
  for (const name of Object.keys(games)) savedDailyTry(name).clear();
  location.reload();
}

const ownData = () =>
  fields(
    copyField({ label: t("home.me"), text: sharedURL(`players/${connection.player}`) }),
    deviceFields({}),
    actions(
      button(t("data.export", { format: "JSON" }), () => exportAs("json")),
      button(t("data.export", { format: "CSV" }), () => exportAs("csv")),
    ),
    button(t("data.erase"), erase, { kind: "dangerous" }),
  );

export const ownDataButton = () => sheetButton(t("data.title"), ownData, { icon: "share" });
