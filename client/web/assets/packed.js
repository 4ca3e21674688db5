// The packed form of the socket's messages, as docs/packed.md describes it. It gives the same objects as JSON does.

import { COMMON_BOARD, PACKED_ACTIONS, PACKED_FACES, PACKED_STATUSES } from "./constants.js";

const [JSON_RECORD, ZLIB_RECORD, PROGRESS_RECORD, MOVED_RECORD, MOVE_RECORD] = [0, 1, 2, 3, 4];
/** The fields that a "moved" may have, in the order of their bits and their bytes. */
const FIELDS = "at cells re durable ahead last seen status frozenUntil startsAt lives change".split(" ");
const USUAL_FIELDS = 0b11;
const RACER_BITS = ["ghost", "bot", "assisted", "removed"];

/** @typedef {wire.Message & { re?: number }} Incoming */

/**
 * The binary frame of a move, or nothing if only JSON can hold it.
 *
 * @param {number} id
 * @param {wire.Move} move
 */
export function packMove(id, { round, n, action, mark = "", cell, seen }) {
  const words = PACKED_ACTIONS.findIndex((known) => known[0] === action && known[1] === mark);
  const numbers = [MOVE_RECORD, id, round, n, words, cell, ...(seen === undefined ? [] : [seen])];
  /** @type {(rest: number) => number[]} */
  const varint = (rest) => (rest < 128 ? [rest] : [128 + (rest % 128), ...varint(Math.floor(rest / 128))]);
  return numbers.every((number) => number >= 0) ? new Uint8Array(numbers.flatMap(varint)) : undefined;
}

/** Returns a function that reads one socket's frames, of either form. It must be given each when it is done with the one before. */
export function unpacker() {
  /** The latest that the socket has been told of the round's racers. @type {wire.Progress & { type: "progress" }} */
  let known = { type: "progress", racers: [], startsAt: 0, endsAt: 0 };
  let [bytes, at] = [new Uint8Array(), 0];

  function number() {
    for (let [value, unit] = [0, 1]; at < bytes.length; unit *= 128) {
      value += (bytes[at] & 127) * unit;
      if (bytes[at++] < 128) return value;
    }
    throw new Error("a packed record is cut short");
  }

  /** @param {number} size */
  function take(size) {
    at += size;
    return bytes.subarray(at - size, at);
  }

  const text = () => new TextDecoder().decode(take(number()));

  /** @param {string} json @returns {Incoming[]} */
  function parse(json) {
    /** @type {Incoming[]} */
    const messages = [JSON.parse(json)].flat();
    for (const message of messages) {
      if (!("racers" in message)) continue;
      const racers = message.racers.map(({ name, seat, team, ...racer }) => racer);
      known = { type: "progress", racers, startsAt: message.startsAt, endsAt: message.endsAt };
    }
    return messages;
  }

  function progress() {
    const [steps, head] = [number(), number()];
    const instants = head & 1 ? { startsAt: number(), endsAt: number() } : {};
    const changed = take(((head >> 1) + 7) >> 3);
    const racers = known.racers.map((racer, i) => {
      if (!(changed[i >> 3] & (1 << (i & 7)))) return racer;
      const taken = number();
      const progress = (taken >> 1) / steps;
      if (!(taken & 1)) return { ...racer, progress };
      const [state, timeMs] = [number(), number()];
      const marks = RACER_BITS.filter((_, bit) => state & (1 << bit)).map((name) => [name, true]);
      const status = PACKED_STATUSES[state >> RACER_BITS.length];
      return { player: racer.player, status, progress, ...(timeMs && { timeMs }), ...Object.fromEntries(marks) };
    });
    known = { ...known, ...instants, racers };
    return known;
  }

  function cells() {
    const list = { cells: /** @type {number[]} */ ([]), faces: "" };
    for (let [cell, more] = [-1, 1]; more; ) {
      const packed = number();
      [cell, more] = [cell + 1 + Math.floor(packed / 2 / PACKED_FACES.length), packed & 1];
      list.cells.push(cell);
      list.faces += PACKED_FACES[(packed >> 1) % PACKED_FACES.length];
    }
    return list;
  }

  function last() {
    const all = known.racers.map(() => -1);
    for (let racer = number(); racer > 0; racer = number()) all[racer - 1] = number();
    return all;
  }

  /** @returns {Incoming[]} */
  function moves() {
    const steps = number();
    let [fields, time] = [USUAL_FIELDS, 0];
    return Array.from({ length: number() }, () => {
      const who = number();
      if (who & 1) fields = number();
      const player = who > 1 ? known.racers[(who >> 1) - 1].player : COMMON_BOARD;
      /** @type {any} */
      const moved = {
        type: "moved",
        player,
        n: number(),
        progress: number() / steps,
        status: "playing",
        frozenUntil: 0,
      };
      for (let bit = 0; fields >> bit; bit++) {
        const field = fields & (1 << bit) && FIELDS[bit];
        if (field === "at") {
          const later = number();
          moved.at = time += later % 2 ? -(later + 1) / 2 : later / 2;
        } else if (field === "cells") moved.change = cells();
        else if (field === "ahead") moved.change.ahead = cells();
        else if (field === "durable") moved.durable = moved.n - number();
        else if (field === "last") moved.last = last();
        else if (field === "status") moved.status = PACKED_STATUSES[number()];
        else if (field === "change") moved.change = JSON.parse(text());
        else if (field) moved[field] = number();
      }
      return moved;
    });
  }

  const inflate = () =>
    new Response(new Blob([take(number())]).stream().pipeThrough(new DecompressionStream("deflate"))).text();

  /** @param {string | ArrayBuffer} frame */
  return async (frame) => {
    if (typeof frame === "string") return parse(frame);
    /** @type {Incoming[][]} */
    const records = [];
    for ([bytes, at] = [new Uint8Array(frame), 0]; at < bytes.length; ) {
      const kind = number();
      if (kind === JSON_RECORD) records.push(parse(text()));
      else if (kind === ZLIB_RECORD) records.push(parse(await inflate()));
      else if (kind === PROGRESS_RECORD) records.push([progress()]);
      else if (kind === MOVED_RECORD) records.push(moves());
      else throw new Error(`there is no packed record of kind ${kind}`);
    }
    return records.flat();
  };
}
