// One room. A mover is answered at once, and everyone else learns from the next patch.

import { Room } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import { Board, Puzzle } from "./board.js";
import { Racer, State } from "./state.js";

/** @import { Client } from "@colyseus/core" */
/** @import { Challenge } from "./board.js" */

export class Race extends Room {
  state = new State({ round: 0 });
  /** Spectators share one view, so that Colyseus encodes a patch once for them all. */
  everyBoard = new StateView();
  /**
   * The boards of those who are still racing.
   * @type {Map<string, Board>}
   */
  boards = new Map();
  host = "";
  startedAt = 0;

  onCreate() {
    this.patchRate = 100;
    this.onMessage("start", (client, challenge) => this.start(client, challenge));
    this.onMessage("move", (client, move) => this.move(client, move));
    this.onMessage("resign", (client) => this.stop(client.sessionId, "resigned"));
  }

  /**
   * @param {Client} client
   * @param {{ name: string, spectator: boolean }} options
   */
  onJoin(client, { name, spectator }) {
    if (spectator) {
      client.view = this.everyBoard;
      return;
    }
    const racer = new Racer({ name, status: "waiting", progress: 0, n: 0 });
    this.state.racers.set(client.sessionId, racer);
    this.host ||= client.sessionId;
    this.everyBoard.add(racer);
    client.view = new StateView();
    client.view.add(racer);
  }

  /** @param {Client} client */
  onLeave(client) {
    this.stop(client.sessionId, "resigned");
  }

  /**
   * @param {Client} client
   * @param {Challenge} challenge
   */
  start(client, challenge) {
    if (client.sessionId !== this.host || this.boards.size > 0) return client.send("error", "not_allowed");
    const puzzle = new Puzzle(challenge);
    this.state.round++;
    this.startedAt = Date.now();
    this.state.racers.forEach((racer, player) => {
      const board = new Board(puzzle);
      this.boards.set(player, board);
      racer.opened.clear();
      racer.opened.push(...board.reveal(challenge.start));
      racer.assign({ status: "playing", progress: board.progress, n: 0 });
    });
    this.broadcast("started", this.state.round);
  }

  /**
   * @param {Client} client
   * @param {{ round: number, n: number, cell: number }} move
   */
  move(client, { round, n, cell }) {
    const racer = this.state.racers.get(client.sessionId);
    const board = this.boards.get(client.sessionId);
    if (!racer || !board || round !== this.state.round) return client.send("error", "not_playing");
    if (n !== board.log.length + 1) return client.send("error", "out_of_order");
    if (!Number.isInteger(cell) || cell < 0 || cell >= board.open.length) return client.send("error", "illegal_move");
    const opened = board.reveal(cell);
    board.log.push({ at: Date.now() - this.startedAt, cell });
    racer.n = n;
    racer.progress = board.progress;
    racer.opened.push(...opened);
    if (board.exploded || board.progress === 1) this.stop(client.sessionId, board.exploded ? "out" : "finished");
    client.send("moved", { n, status: racer.status, progress: board.progress, opened });
  }

  /**
   * @param {string} player
   * @param {string} status
   */
  stop(player, status) {
    const racer = this.state.racers.get(player);
    if (!racer || !this.boards.delete(player)) return;
    racer.status = status;
    if (this.boards.size > 0) return;
    const standings = [...this.state.racers].sort(([, a], [, b]) => b.progress - a.progress).map(([id]) => id);
    this.broadcast("ended", standings, { afterNextPatch: true });
  }
}
