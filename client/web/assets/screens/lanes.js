import { h, redraw, setText } from "../dom.js";
import { games } from "../games/games.js";
import { connection } from "../socket.js";
import { isRacing } from "../state.js";
import { outcomeText, percentText, t } from "../text.js";
import { nameOf, nameTag } from "../ui/name.js";
import { differs, pictureOf } from "./stage.js";

/**
 * @param {wire.Racer} racer
 * @param {boolean} away
 */
function stateText(racer, away) {
  if (racer.status !== "playing") return outcomeText(racer);
  return away ? `${t("member.away")} · ${percentText(racer.progress)}` : percentText(racer.progress);
}

/**
 * One racer's name and progress, with their board in small where it may be seen.
 *
 * @param {wire.Racer} racer
 * @param {number} among how many lanes there are
 * @param {() => void} [enlarge]
 */
export function lane(racer, among, enlarge) {
  const [rank, state] = [h("span", { class: "rank" }), h("span", { class: "state" })];
  const bar = h("progress", { max: 1, "aria-label": nameOf(racer) });
  const label = t("arena.enlarge", { name: nameOf(racer) });
  const frame = enlarge ? h("button", { type: "button", "aria-label": label, onclick: enlarge }) : h("div");
  frame.className = "peek";
  const el = h(
    "li",
    { class: racer.player === connection.player ? "lane own" : "lane", "--seat": racer.seat ?? 0 },
    h("div", { class: "who" }, rank, nameTag(racer), state),
    bar,
    frame,
  );
  /** @type {Drawing | undefined} */
  let thumbnail;
  /** @type {Picture | undefined} */
  let drawn;
  return {
    el,
    /**
     * @param {wire.Room} room
     * @param {wire.Racer} now
     * @param {Picture | undefined} picture
     */
    draw(room, now, picture) {
      const away = room.members.some((member) => member.player === now.player && member.away);
      if (el.dataset.status !== now.status) el.dataset.status = now.status;
      if (bar.value !== now.progress) bar.value = now.progress;
      setText(state, stateText(now, away));
      setText(rank, String(room.ended?.standings.find(({ player }) => player === now.player)?.rank ?? ""));
      frame.hidden = !picture;
      if (!picture || !differs(picture, drawn)) return;
      thumbnail ??= games[room.game].thumbnail(picture.view, among);
      if (!drawn) frame.append(thumbnail.el);
      thumbnail.draw(picture);
      drawn = picture;
    },
  };
}

/**
 * Every racer's lane: rivals' progress in a race, the gallery for a spectator,
 * and the standings at the end.
 *
 * @param {() => wire.Room} room
 * @param {(player: string) => void} enlarge
 */
export function lanes(room, enlarge) {
  const { racers } = room();
  const all = new Map(racers.map((racer) => [racer.player, lane(racer, racers.length, () => enlarge(racer.player))]));
  const across = Math.ceil(Math.sqrt(racers.length));
  const el = h("ol", {
    class: racers.length > 3 ? "lanes many" : "lanes",
    "aria-label": t("arena.standings"),
    tabindex: racers.length > 3 && 0, // it may scroll
    // The gallery's columns on a wide screen and a narrow one, and its rows.
    "--across": across,
    "--narrow": racers.length > 3 ? 2 : 1,
    "--down": Math.ceil(racers.length / across),
  });
  return {
    el,
    /** @param {string} enlarged whose board is already shown at full size */
    draw(enlarged) {
      const now = room();
      // Boards hold still under a spectator's pointer; a racer wants the leaders first.
      const live =
        isRacing(now) && racers.length > 3 ? [...now.racers].sort((a, b) => b.progress - a.progress) : racers;
      const order = (now.ended?.standings ?? live).map(({ player }) => player);
      redraw(el, order, () => order.map((player) => all.get(player)?.el));
      for (const racer of now.racers) {
        const small = racer.player !== enlarged && now.boards[racer.player];
        all.get(racer.player)?.draw(now, racer, small ? pictureOf(now, racer.player) : undefined);
      }
    },
  };
}
