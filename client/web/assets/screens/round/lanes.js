import { each, h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { connection } from "../../socket.js";
import { isRacing } from "../../state.js";
import { outcomeText, percentText, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { nameOf, nameTag } from "../../ui/name.js";
import { playOf } from "./board.js";

const t = textOf("round");

/** More columns would leave no room for names. */
const MOST_ACROSS = 6;

/**
 * @param {wire.Room} room
 * @param {wire.Racer & { lead?: string }} racer
 * @param {boolean} [brief] leaves room for the name on a big screen
 */
function stateText(room, racer, brief) {
  if (racer.removed) return t("member.removed");
  const percent = percentText(racer.progress);
  if (racer.status === "playing") {
    if (!isAway(room, racer)) return racer.lead ?? percent;
    return brief ? t("member.away") : `${t("member.away")} · ${percent}`;
  }
  // A duel's round ends when the rival stops, with time left on the clock.
  const cutOff = room.racers.some(({ status, timeMs }) => status !== "timeout" && timeMs === racer.timeMs);
  if (!brief || racer.status === "finished") return outcomeText(racer, room.cutShort || cutOff);
  if (racer.status === "out") return t("status.out");
  return racer.status === "resigned" ? t("status.resigned") : percent;
}

/** Racers who are level share a rank, as they do in a series' table. @param {wire.Standing[]} standings @param {string} player */
function rankOf(standings, player) {
  let place = standings.findIndex((standing) => standing.player === player);
  while (standings[place]?.level) place--;
  return standings[place]?.rank;
}

/** @param {wire.Room} room @param {wire.Racer} racer */
const isAway = (room, racer) => room.members.some((member) => member.player === racer.player && member.away);

/**
 * One racer's name and progress, with their board in small where it may be seen.
 *
 * @param {wire.Room} room
 * @param {wire.Racer & { mates?: wire.Racer[] }} racer a team has mates
 * @param {{ kind?: string, boardless?: boolean, enlarge?: () => void, tool?: Child, brief?: boolean }} options
 */
export function lane(room, racer, { kind = "", boardless, enlarge, tool, brief }) {
  const { player, seat = 0, status, progress } = racer;
  const board = !boardless && room.boards[player];
  const rank = rankOf(room.ended?.standings ?? [], player);
  const thumbnail =
    board && playOf(room)?.thumbnail({ view: board.view, solution: room.ended?.solution, among: room.racers.length });
  const opener = enlarge && {
    type: "button",
    "aria-label": t("arena.enlarge", { name: nameOf(racer) }),
    onclick: enlarge,
  };
  return h(
    "li",
    {
      class: `lane ${kind}${player === connection.player ? " own" : ""}`,
      "--seat": seat,
      "data-status": status,
      "data-away": isAway(room, racer),
    },
    h(
      "div",
      { class: "who" },
      h("span", { class: "rank" }, rank ? String(rank) : ""),
      nameTag(racer),
      h("span", { class: "state" }, stateText(room, racer, brief)),
      tool,
    ),
    h("progress", { max: 1, value: progress, "aria-label": nameOf(racer) }),
    racer.mates && h("p", { class: "mates" }, racer.mates.map(nameTag)),
    board && h(opener ? "button" : "div", { class: "peek", ...opener }, thumbnail),
  );
}

/**
 * The racers in the order of the standings, once there are any.
 *
 * @param {wire.Room} room
 * @param {wire.Racer[]} meanwhile
 */
export function inFinalOrder({ ended, racers }, meanwhile) {
  return ended ? ended.standings.flatMap(({ player }) => racers.filter((racer) => racer.player === player)) : meanwhile;
}

/**
 * Every racer's lane: rivals' progress in a race, the gallery for a spectator, and the
 * standings at the end. `enlarged` is whose board is already shown at full size.
 *
 * @type {Part<{ room: wire.Room, enlarged: string, enlarge(player: string): void }>}
 */
export const lanes = part((props) => {
  /** A caster's two boards, which stand side by side above the rest. */
  const pinned = signal(/** @type {string[]} */ ([]));

  /** @param {wire.Racer} racer */
  function pin({ player, ...who }) {
    const [others, pressed] = [pinned.get().filter((other) => other !== player), pinned.get().includes(player)];
    const flip = () => pinned.set(pressed ? others : [...others.slice(-1), player]);
    return button(t("arena.pin", { name: nameOf(who) }), flip, { icon: "expand", kind: "bare quiet pin", pressed });
  }

  return () => {
    const { room, enlarged, enlarge } = props();
    const { racers } = room;
    const pins = !enlarged && racers.length > 2 && Object.keys(room.boards).length > 2;
    const isPinned = (/** @type {wire.Racer} */ { player }) => pins && pinned.get().includes(player);
    const [many, square] = [racers.length > 3, Math.min(Math.ceil(Math.sqrt(racers.length)), MOST_ACROSS)];
    const across = square + (racers.some(isPinned) ? square % 2 : 0);
    // Boards hold still under a spectator's pointer; a racer wants the leaders first.
    const live = isRacing(room) && many ? [...racers].sort((a, b) => b.progress - a.progress) : racers;
    return h(
      "ol",
      {
        class: many ? "lanes many" : "lanes",
        "aria-label": t("arena.standings"),
        tabindex: many && 0, // it may scroll
        // The gallery's columns on a wide screen and a narrow one, and its rows.
        "--across": across,
        "--half": Math.floor(across / 2),
        "--narrow": many || (room.phase === "replay" && racers.length > 1) ? 2 : 1,
        "--down": Math.ceil(racers.length / across),
      },
      each(inFinalOrder(room, live), "player", (racer) =>
        lane(room, racer, {
          kind: isPinned(racer) ? "pinned" : "",
          boardless: racer.player === enlarged,
          enlarge: () => enlarge(racer.player),
          tool: pins && pin(racer),
        }),
      ),
    );
  };
});
