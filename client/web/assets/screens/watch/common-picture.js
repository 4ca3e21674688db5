import "../../style/common-board.css";
import { COMMON_BOARD } from "../../constants.js";
import { each, h } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { textOf } from "../../text.js";
import { seatLetter } from "../../ui/name.js";

const t = textOf("party");

/** Whose latest moves lie on the common board, by cell. @param {wire.Room} room */
export function lastMoves({ racers, boards }) {
  const moves = racers.map(({ seat = 0, team }, i) => ({
    cell: boards[COMMON_BOARD]?.last?.[i] ?? -1,
    seat,
    mark: team ? String(team) : seatLetter(seat),
  }));
  return [...new Set(moves.map(({ cell }) => cell))]
    .filter((cell) => cell >= 0)
    .map((cell) => {
      const here = moves.filter((move) => move.cell === cell);
      const mark = here.length > 3 ? `×${here.length}` : here.map(({ mark }) => mark).join("");
      return { cell, seat: here[0].seat, mark };
    });
}

/** The common board as a picture that fills its place. @param {wire.Room} room */
export function commonPicture(room) {
  const view = /** @type {{ width: number, height: number }} */ (room.boards[COMMON_BOARD].view);
  const { width, height } = view;
  return h(
    "div",
    { class: "common", role: "img", "aria-label": t("common.board"), dir: "ltr", "--across": width, "--down": height },
    games[room.game].play.get()?.thumbnail({ view }),
    each(lastMoves(room), "seat", ({ cell, seat, mark }) =>
      h("span", { "data-last": mark, "--seat": seat, "--x": cell % width, "--y": Math.floor(cell / width) }),
    ),
  );
}
