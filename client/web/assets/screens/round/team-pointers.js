// Teammates' pointers on a shared board, and "look here".

import { TICK_MS } from "../../constants.js";
import { h, listen, part } from "../../draw/dom.js";
import { onDispose, signal, watch } from "../../draw/signal.js";
import { announce, playCue } from "../../feedback.js";
import { cellOf } from "../../games/board.js";
import { shortcutOf, takesText } from "../../keys.js";
import { connection, send } from "../../socket.js";
import { teamPointers } from "../../state.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { nameOf } from "../../ui/name.js";

const t = textOf("party");

const PING_MS = 2000;

/** @param {number} cell @returns {HTMLElement | null} */
const cellAt = (cell) => document.querySelector(`.stage [data-cell="${cell}"]`);

/** @param {number} cell */
function isInSight(cell) {
  const box = cellAt(cell)?.getBoundingClientRect();
  const there = box ? document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2) : [];
  return !box || there.some((el) => el === cellAt(cell));
}

/** The cell under the keyboard's cursor, or -1. */
function keyedCell() {
  const id = document.activeElement?.getAttribute("aria-activedescendant");
  return id ? Number(id.replace("cell-", "")) : -1;
}

/** A pointer that is lost or refused is soon replaced. @param {number} cell @param {boolean} [ping] */
const point = (cell, ping) => send({ type: "point", cell, ping }).catch(() => {});

/** Tells the teammates which cell the mouse, a finger or the keys are at, at most once a tick, which is how often the server passes it on. */
function sendOwnPointer() {
  let [at, sent, timer] = [-1, -1, 0];
  function flush() {
    timer = at === sent ? 0 : setTimeout(flush, TICK_MS);
    if (timer) point(at);
    sent = at;
  }
  /** @param {number} cell */
  function moveTo(cell) {
    at = cell;
    if (!timer) flush();
  }
  listen(document, "pointerover", (event) => moveTo(cellOf(event)));
  listen(document, "keyup", () => keyedCell() >= 0 && moveTo(keyedCell()));
  onDispose(() => clearTimeout(timer));
}

/**
 * Marks cells in a seat's colour. A board has too many cells to describe anew, so they are changed directly.
 *
 * @param {"pointer" | "ping"} kind
 */
function cellMarks(kind) {
  /** @type {Map<number, number>} */
  const cells = new Map();
  /** @param {number} seat @param {number} cell -1 for none */
  function put(seat, cell) {
    cellAt(cells.get(seat) ?? -1)?.removeAttribute(`data-${kind}`);
    cells.set(seat, cell);
    for (const [seat, cell] of cells) {
      cellAt(cell)?.setAttribute(`data-${kind}`, "");
      cellAt(cell)?.style.setProperty(`--${kind}-seat`, String(seat));
    }
  }
  onDispose(() => {
    for (const seat of cells.keys()) put(seat, -1);
  });
  return put;
}

/** Shows the teammates' pointers while it is there. Pressing it turns the next tap into a ping. @type {Part<{ room: wire.Room }>} */
export const pingButton = part((props) => {
  const [aiming, showPointer, markPing] = [signal(false), cellMarks("pointer"), cellMarks("ping")];
  const racer = (/** @type {string} */ id) => props().room.racers.find(({ player }) => player === id);
  /** @type {Map<number, number>} */
  const fading = new Map();

  /** @param {string} player @param {number} cell */
  function showPing(player, cell) {
    const seat = racer(player)?.seat ?? 0;
    markPing(seat, cell);
    clearTimeout(fading.get(seat));
    fading.set(
      seat,
      setTimeout(() => markPing(seat, -1), PING_MS),
    );
  }

  /** @param {number} cell */
  function ping(cell) {
    aiming.set(false);
    if (cell < 0) return;
    point(cell, true);
    showPing(connection.player, cell);
  }

  /** @param {MouseEvent} event */
  function pingUnder({ clientX, clientY }) {
    const cell = document.elementsFromPoint(clientX, clientY).find((el) => el.hasAttribute("data-cell"));
    ping(Number(cell?.getAttribute("data-cell") ?? -1));
  }

  /** The latest ping that is scrolled out of sight. Moving the board unasked would spoil a tap. */
  const unseen = signal(/** @type {number | undefined} */ (undefined));
  function showUnseen() {
    const cell = unseen.get() ?? -1;
    cellAt(cell)?.scrollIntoView({ block: "nearest", inline: "center" });
    showPing(connection.player, cell);
    unseen.set(undefined);
  }

  const stale = teamPointers.get();
  watch(teamPointers.get, (pointers) => {
    for (const { player, cell, ping } of pointers === stale ? [] : pointers) {
      showPointer(racer(player)?.seat ?? 0, cell);
      if (!ping) continue;
      showPing(player, cell);
      unseen.set(isInSight(cell) ? undefined : cell);
      playCue("count");
      announce(t("team.pinged", { name: nameOf(racer(player) ?? {}), cell: cellAt(cell)?.ariaLabel ?? "" }));
    }
  });
  sendOwnPointer();
  listen(document, "keydown", (event) => {
    const key = !takesText(document.activeElement) && shortcutOf(/** @type {KeyboardEvent} */ (event));
    if (key === "p")
      ping(Number(document.querySelector("[data-cell]:hover")?.getAttribute("data-cell") ?? keyedCell()));
    if (key === "escape") aiming.set(false);
  });

  return () =>
    h(
      "span",
      { class: "pinging" },
      unseen.get() !== undefined && button(t("team.ping.show"), showUnseen, { kind: "primary" }),
      button(t("team.ping"), () => aiming.set(!aiming.get()), { icon: "target", kind: "tight", pressed: aiming.get() }),
      aiming.get() && h("div", { class: "aiming", onclick: pingUnder }, h("p", { role: "status" }, t("team.ping.how"))),
    );
});
