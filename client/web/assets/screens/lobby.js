import { h, redraw, setText } from "../dom.js";
import { describe } from "../games/games.js";
import { ask } from "../socket.js";
import { isHost, joinRoom, leaveRoom, memberIn, roleIn } from "../state.js";
import { isolated, t } from "../text.js";
import { button } from "../ui/controls.js";
import { nameField } from "../ui/name.js";
import { startsIn } from "../ui/timer.js";
import { accessCard } from "./access.js";
import { inviteCard } from "./invite.js";
import { botButtons, memberLists } from "./members.js";
import { seriesName } from "./scores.js";
import { settingsCard } from "./settings.js";

/** How long someone waits alone for a quick race before bots are offered. */
const OFFER_BOTS_MS = 10_000;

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
  const midSeries = Boolean(room.scores && !room.scores.over);
  const again = midSeries ? "room.nextRound" : "room.rematch";
  const start = room.solo ? "room.newGame" : room.phase === "ended" ? again : "room.start";
  const hosting = isHost(room) && !room.quick;
  const searching = room.quick && room.phase === "lobby";
  function build() {
    const timer = room.nextAt > 0 && startsIn(room.nextAt);
    const say = (/** @type {string} */ text) => timer || h("p", { class: "aside" }, text);
    if (searching) return [say(t("quick.searching"))];
    if (hosting) {
      return [
        button(t(start), startRound, { kind: "primary", key: "start" }),
        !room.solo && say(counts.count > 0 ? t("room.readyCount", counts) : t("room.alone")),
      ];
    }
    const toggle = button(t(ready ? "room.unready" : "room.ready"), () => ask({ type: "ready", ready: !ready }), {
      kind: ready ? "" : "primary",
      key: "ready",
    });
    const waiting =
      host && !room.quick ? t("room.waitingFor", { name: isolated(host.name) }) : t("room.waitingForPlayers");
    return [roleIn(room) === "player" && !(midSeries && timer) && toggle, say(waiting)];
  }
  return { shows: [ready, hosting, host?.name, roleIn(room), counts, start, room.nextAt], build };
}

async function raceBots() {
  for (const strength of ["easy", "medium"]) await ask({ type: "addBot", strength });
}

/**
 * The room between rounds: who is here, how to invite more, and the settings.
 * After a round it stands below the results, which have the start button.
 *
 * @param {() => wire.Room} room
 * @param {HTMLElement} chat
 * @returns {Part}
 */
export function lobby(room, chat) {
  const settings = settingsCard(room);
  const { code, solo, phase, quick } = room();
  if (solo && isHost(room())) return { el: h("div", { class: "page narrow" }, settings.el), update: settings.update };
  if (solo) {
    const notice = h(
      "section",
      { class: "card notice" },
      h("h1", {}, t("room.soloOver")),
      button(t("room.leave"), leaveRoom),
    );
    return { el: h("div", {}, phase === "lobby" && notice) };
  }

  const members = h("div");
  const next = h("div", { class: "next" });
  const seat = h("div", { class: "actions" });
  const bots = h("div", { class: "fields" });
  const plan = h("p", { class: "plan" });
  const access = accessCard(room);
  const first = phase === "lobby";
  const invite = inviteCard(code, first && !quick ? "h1" : "h2");
  const people = h(
    "section",
    { class: "card" },
    first && quick && h("h1", {}, t("home.quick")),
    members,
    bots,
    first && [plan, next],
  );
  const you = h("section", { class: "card" }, nameField(), seat);
  let crowdedAt = performance.now();
  return {
    el: h(
      "div",
      { class: "page columns lobby" },
      h("div", { class: "stack" }, quick ? [people, invite] : [invite, people], first && chat, you),
      h("div", { class: "stack" }, settings.el, access.el),
    ),
    tick() {
      const now = room();
      if (now.members.filter(({ role, away }) => role === "player" && !away).length > 1) crowdedAt = performance.now();
      const offer = quick && roleIn(now) === "player" && performance.now() - crowdedAt >= OFFER_BOTS_MS;
      redraw(bots, [offer, isHost(now)], () => [
        offer && button(t("quick.bots"), raceBots, { kind: "primary", icon: "bot" }),
        ...(isHost(now) && !quick ? [botButtons(), ...settings.party()] : []),
      ]);
    },
    update() {
      const now = room();
      redraw(members, [now.members, now.host, now.spectators], () => memberLists(now));
      const { shows, build } = nextRound(now);
      setText(
        plan,
        [describe(now.next), now.settings.series && seriesName(now.settings.series)].filter(Boolean).join(" · "),
      );
      redraw(next, shows, build);
      const other = roleIn(now) === "player" ? "spectator" : "player";
      redraw(seat, other, () => [
        button(t(`lobby.become.${other}`), () => joinRoom(code, other), { key: "role" }),
        button(t("room.leave"), leaveRoom, { icon: "exit" }),
      ]);
      settings.update?.();
      access.update?.();
    },
  };
}
