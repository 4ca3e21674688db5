import { each, h } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { language, numberText, textOf } from "../../text.js";
import { actions } from "../../ui/layout.js";
import { askAndAct, askingButton, listCard, targetEntry } from "./controls.js";

const t = textOf("admin");

/** @param {number} bytes */
function sizeText(bytes) {
  const [unit, size] = bytes < 1e9 ? ["megabyte", 1e6] : ["gigabyte", 1e9];
  return (bytes / size).toLocaleString(language(), { style: "unit", unit, maximumFractionDigits: 1 });
}

/** @param {wire.NodesState} node */
function nodeRow(node) {
  /** @param {string} label @param {string} value */
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  const counts = /** @type {const} */ (["rooms", "connections", "bots", "saved", "unsaved"]);
  const refusals = Object.entries(node.refusals ?? {}).map(([limit, count]) =>
    h("p", { class: "aside", lang: "en", dir: "ltr" }, `${count} × ${limit}`),
  );
  const title = h("p", { dir: "ltr" }, h("code", {}, `${node.name} ${node.status}`));
  if (node.status === "no_answer") return h("li", {}, title);
  return h(
    "li",
    {},
    title,
    h(
      "dl",
      { class: "figures" },
      counts.map((name) => figure(t(`admin.${name}`), numberText(node[name], 0))),
      figure(t("admin.file"), sizeText(node.fileBytes)),
      node.freeBytes > 0 && figure(t("admin.free"), sizeText(node.freeBytes)),
    ),
    refusals.length > 0 && [h("h3", {}, t("admin.refusals")), refusals],
  );
}

/** How each node is doing, and its fullest rooms. @param {admin.Session} session @param {wire.NodesState[]} nodes */
export function nodeCards(session, nodes) {
  /** @param {wire.Listing} room */
  const roomRow = ({ code, players, host, game, category }) =>
    h(
      "li",
      {},
      h(
        "p",
        {},
        host && [h("bdi", {}, host), " · "],
        `${t(`${games[game].name}.name`)} · ${games[game].describeCategory(category)}`,
      ),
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
