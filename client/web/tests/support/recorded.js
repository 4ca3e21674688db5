// Games that real players recorded, as raw button events. They are reference data
// from beside the repository, and may be missing.

import { existsSync, readFileSync } from "node:fs";
import { crc32 } from "node:zlib";

const folder = new URL("../../../../../shared/data/real-games/", import.meta.url);

function table(name, separator) {
  const lines = readFileSync(new URL(name, folder), "utf8").trim().split("\n");
  return lines.map((line) => line.split(separator));
}

/** A challenge that holds a whole layout and starts where its player did, which an MBF file cannot say. */
function challengeOf({ width, height, mines, layout, first_cell }) {
  const header = Buffer.from([3, width, height, mines >> 8, mines & 255, first_cell >> 8, first_cell & 255]);
  const bits = layout.replaceAll("*", "1").replaceAll(".", "0");
  const body = Buffer.concat([
    header,
    Buffer.from(bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2))),
  ]);
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc32(body, crc32("mines")));
  const all = [...body, ...checksum].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const letter = (five) => "0123456789abcdefghjkmnpqrstvwxyz"[Number.parseInt(five.padEnd(5, "0"), 2)];
  return `mines-${all
    .match(/.{1,5}/g)
    .map(letter)
    .join("")}`;
}

export function winningGames() {
  if (!existsSync(folder)) return [];
  const [names, ...rows] = table("expected.tsv", "\t");
  const games = rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]])));
  return games
    .filter(({ won }) => won === "true")
    .map((game) => ({
      name: game.game,
      challenge: challengeOf(game),
      events: table(`${game.game}.buttons.txt`, " ").map(([ms, event, cell]) => ({ ms: +ms, event, cell: +cell })),
    }));
}

const BUTTONS = { l: "left", r: "right", m: "middle" };

/** What an event does to the buttons that are down, as a list of [button, whether it goes down]. */
export function strokesOf(event, down) {
  if (event === "pf") return [true, false].map((pressed) => ["right", pressed]);
  if (event === "cc") return ["left", "right"].filter((button) => !down.has(button)).map((button) => [button, true]);
  const button = BUTTONS[event[0]];
  const pressed = event.length === 1 ? !down.has(button) : event[1] === "c";
  return pressed === down.has(button) ? [] : [[button, pressed]];
}
