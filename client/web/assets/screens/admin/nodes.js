import { each, h } from "../../draw/dom.js";
import { categoryName } from "../../games/registry.js";
import { language, numberText, textOf } from "../../text.js";
import { figures } from "../../ui/figures.js";
import { actions } from "../../ui/layout.js";
import { askAndAct, askingButton, listCard, targetEntry } from "./controls.js";

const t = textOf("admin");

/** @param {number} bytes */
export function sizeText(bytes) {
  const [unit, size] = bytes < 1e6 ? ["kilobyte", 1e3] : bytes < 1e9 ? ["megabyte", 1e6] : ["gigabyte", 1e9];
  return (bytes / size).toLocaleString(language(), { style: "unit", unit, maximumFractionDigits: 1 });
}

/** @param {wire.NodesState} node */
function nodeRow(node) {
  const counts = /** @type {const} */ (["rooms", "connections", "bots", "saved", "unsaved"]);
  const refusals = Object.entries(node.refusals ?? {}).map(([limit, count]) =>
    h("p", { class: "aside", lang: "en", dir: "ltr" }, `${count} × ${limit}`),
  );
  const title = h("p", { dir: "ltr" }, h("code", {}, `${node.name} ${node.status}`));
  if (node.status === "no_answer") return h("li", {}, title);
  const entries = counts.map(
    (name) => /** @type {[string, string]} */ ([t(`admin.${name}`), numberText(node[name], 0)]),
  );
  entries.push([t("admin.file"), sizeText(node.fileBytes)]);
  if (node.freeBytes > 0) entries.push([t("admin.free"), sizeText(node.freeBytes)]);
  return h("li", {}, title, figures(entries), refusals.length > 0 && [h("h3", {}, t("admin.refusals")), refusals]);
}

/** How each node is doing, and its fullest rooms. @param {admin.Session} session @param {wire.NodesState[]} nodes */
export function nodeCards(session, nodes) {
  /** @param {wire.Listing} room */
  const roomRow = ({ code, players, host, game, category }) =>
    h(
      "li",
      {},
      h("p", {}, host && [h("bdi", {}, host), " · "], categoryName({ game, category })),
      actions(
        h("code", {}, code),
        t("admin.players", { count: players }),
        askingButton(session, { kind: "closeRoom", target: code }, code),
      ),
    );
  const rooms = nodes.flatMap((node) => node.fullest ?? []);
  return [
    listCard(t("admin.nodes"), nodes.map(nodeRow)),
    listCard(
      t("admin.rooms"),
      each(rooms, "code", roomRow),
      targetEntry(t("admin.closeRoom.which"), t("admin.closeRoom"), (code) =>
        askAndAct(session, { kind: "closeRoom", target: code }, code),
      ),
    ),
  ];
}
