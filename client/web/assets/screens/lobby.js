import { siteURL } from "../address.js";
import { h, redraw } from "../dom.js";
import { ask, connection } from "../socket.js";
import { isHost, joinRoom, leaveRoom, memberIn, roleIn } from "../state.js";
import { isolated, t } from "../text.js";
import { button, copyField } from "../ui/controls.js";
import { nameField, nameTag } from "../ui/name.js";
import { settingsCard } from "./settings.js";

/** Starts on the settings that the host sees, or points at the field that keeps them from holding. */
function startRound() {
  const invalid = document.querySelector("#settings input:invalid");
  return invalid instanceof HTMLInputElement ? invalid.reportValidity() : ask({ type: "start" });
}

/**
 * What this member can do to bring the next round nearer.
 *
 * @param {wire.Room} room
 * @returns {{ shows: unknown, build(): (HTMLElement | false)[] }}
 */
export function nextRound(room) {
  const ready = memberIn(room)?.ready ?? false;
  const host = room.members.find((member) => member.player === room.host);
  const guests = room.members.filter((member) => member.role === "player" && member !== host);
  const counts = { ready: guests.filter((member) => member.ready).length, count: guests.length };
  const start = room.solo ? "room.newGame" : room.phase === "ended" ? "room.rematch" : "room.start";
  function build() {
    if (isHost(room)) {
      return [
        button(t(start), startRound, { kind: "primary", key: "start" }),
        !room.solo && h("p", { class: "aside" }, counts.count > 0 ? t("room.readyCount", counts) : t("room.alone")),
      ];
    }
    const toggle = button(t(ready ? "room.unready" : "room.ready"), () => ask({ type: "ready", ready: !ready }), {
      kind: ready ? "" : "primary",
      key: "ready",
    });
    const waiting = host ? t("room.waitingFor", { name: isolated(host.name) }) : t("room.waitingForPlayers");
    return [roleIn(room) === "player" && toggle, h("p", { class: "aside" }, waiting)];
  }
  return { shows: [ready, isHost(room), host?.name, roleIn(room), counts, start], build };
}

/**
 * @param {wire.Room} room
 * @param {wire.Member} member
 */
function memberRow(room, member) {
  /** @type {[boolean, "you" | "host" | "ready" | "away"][]} */
  const badges = [
    [member.player === connection.player, "you"],
    [member.player === room.host, "host"],
    [member.ready, "ready"],
    [member.away, "away"],
  ];
  const shown = badges.map(([on, name]) => on && h("span", { class: `badge ${name}` }, t(`member.${name}`)));
  return h("li", {}, nameTag(member), shown);
}

/** @param {wire.Room} room */
function memberLists(room) {
  const rows = (/** @type {string} */ role) =>
    room.members.filter((member) => member.role === role).map((member) => memberRow(room, member));
  const players = rows("player");
  return [
    h("h2", {}, t("lobby.racers", { count: players.length })),
    h("ul", { class: "members" }, players),
    room.spectators > 0 && h("h3", {}, t("lobby.spectators", { count: room.spectators })),
    room.spectators > 0 && h("ul", { class: "members crowd" }, rows("spectator")),
  ];
}

/**
 * The room between rounds: who is here, how to invite more, and the settings.
 * After a round it stands below the results, which have the start button.
 *
 * @param {() => wire.Room} room
 * @returns {Part}
 */
export function lobby(room) {
  const settings = settingsCard(room);
  const { code, solo, phase } = room();
  if (solo && isHost(room())) return { el: h("div", { class: "page narrow" }, settings.el), update: settings.update };
  if (solo) {
    const notice = h(
      "section",
      { class: "card notice" },
      h("p", {}, t("room.soloOver")),
      button(t("room.leave"), leaveRoom),
    );
    return { el: h("div", {}, phase === "lobby" && notice) };
  }

  const members = h("div");
  const next = h("div", { class: "next" });
  const seat = h("div", { class: "actions" });
  const invite = h(
    "section",
    { class: "card" },
    h(phase === "lobby" ? "h1" : "h2", {}, t("lobby.invite")),
    h("p", { class: "room-code" }, code),
    copyField(t("lobby.link"), siteURL(`r/${code}`)),
  );
  const people = h("section", { class: "card" }, members, phase === "lobby" && next);
  const you = h("section", { class: "card" }, nameField(), seat);
  return {
    el: h("div", { class: "page columns lobby" }, h("div", { class: "stack" }, invite, people, you), settings.el),
    update() {
      const now = room();
      redraw(members, [now.members, now.host, now.spectators], () => memberLists(now));
      const { shows, build } = nextRound(now);
      redraw(next, shows, build);
      const other = roleIn(now) === "player" ? "spectator" : "player";
      redraw(seat, other, () => [
        button(t(`lobby.become.${other}`), () => joinRoom(code, other), { key: "role" }),
        button(t("room.leave"), leaveRoom, { icon: "exit" }),
      ]);
      settings.update?.();
    },
  };
}
