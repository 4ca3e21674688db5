import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";

const atlas = readFileSync(new URL("../../../../engine/maze/atlas/v1.txt", import.meta.url), "utf8");
const borders = new Map(
  [...atlas.matchAll(/^([A-Z]{2}) .*; borders ([A-Z ]+)/gm)].map(([, a, b]) => [a, b.split(" ")]),
);

/** The names on the maze, one a cell, with "" where it is hidden. */
export const namesShown = (page) => page.locator("[data-cell] .place").allTextContents();

/** Countries' names as the page's own browser spells them, which Node's data may not. */
export const namesOf = (page, codes, language = "en") =>
  page.evaluate(
    ([codes, language]) => codes.map((code) => new Intl.DisplayNames(language, { type: "region" }).of(code)),
    [codes, language],
  );

/** Finds the path of a maze that shows its names, as a player with an atlas would. */
export async function findPath(page) {
  const codes = [...borders.keys()];
  const known = await namesOf(page, codes);
  return pathThrough((await namesShown(page)).map((name) => codes[known.indexOf(name)]));
}

const idOf = (file) => createHash("sha256").update(file).digest("hex").slice(0, 12);

/** Each picture's country, by a hash of the picture. */
function countriesByPicture() {
  const zip = readFileSync(new URL("../../../../engine/maze/flags/flags.zip", import.meta.url));
  const end = zip.lastIndexOf("PK\x05\x06");
  const countries = new Map();
  for (let at = zip.readUInt32LE(end + 16); at < end; ) {
    const [name, extra, comment] = [28, 30, 32].map((field) => zip.readUInt16LE(at + field));
    const local = zip.readUInt32LE(at + 42);
    const start = local + 30 + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
    const stored = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    const file = zip.readUInt16LE(at + 10) === 0 ? stored : inflateRawSync(stored);
    countries.set(idOf(file), zip.toString("utf8", at + 46, at + 48));
    at += 46 + name + extra + comment;
  }
  return countries;
}

let countryOf;

/** Finds the path of a maze that hides its names, as a player who knows every flag would. */
export async function findPathByFlags(page) {
  await page.locator("[data-cell] img").first().waitFor();
  // With no countdown, a race can start before its region has arrived, and shows each flag from its own address.
  const pictures = await page
    .locator("[data-cell] img")
    .evaluateAll((images) =>
      Promise.all(images.map(async ({ src }) => (window.wiretap.blobs.get(src) ?? (await fetch(src))).text())),
    );
  countryOf ??= countriesByPicture();
  return pathThrough(pictures.map((picture) => countryOf.get(idOf(picture))));
}

export const neighboursOf = (code) => borders.get(code);

function pathThrough(grid) {
  const size = Math.sqrt(grid.length);
  const beside = (a, b) => Math.abs((a % size) - (b % size)) + Math.abs(Math.floor(a / size) - Math.floor(b / size));
  const path = [0];
  while (path.at(-1) !== grid.length - 1) {
    const here = path.at(-1);
    const next = grid.findIndex(
      (code, cell) => beside(here, cell) === 1 && !path.includes(cell) && borders.get(grid[here])?.includes(code),
    );
    if (next < 0) throw new Error(`no way on from cell ${here} in ${grid.join(" ")}`);
    path.push(next);
  }
  return path;
}
