// Moves that are drawn, and made, before the server has answered those before them.

import { intentsOn } from "../assets/games/mines/intents.js";
import { facesOf } from "../assets/games/mines/predict.js";
import { expect, test } from "./support/fixtures.js";
import { mouse } from "./support/hands.js";
import { chordSpot, knownBoard } from "./support/puzzles.js";
import {
  cell,
  closeSheet,
  enter,
  expectFaces,
  faces,
  hostRoom,
  openChip,
  openSettings,
  playChallenge,
  startRace,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";

/** Clicks, and returns the cell's face as it is when the event has been handled. */
const faceAtRelease = (page, n) =>
  cell(page, n).evaluate((el) => {
    for (const type of ["mousedown", "mouseup"]) el.dispatchEvent(new MouseEvent(type, { bubbles: true }));
    return el.dataset.face;
  });

// The numbers of the known board’s opening prove this cell safe.
const PROVED = 18;

test("a proved cell opens within its click, also after a reload, and any other waits", async ({ person, gateway }) => {
  const [board, page] = [knownBoard(), await person("Ada", { baseURL: gateway.url })];
  await playChallenge(page, board);
  await mouse.mark(page, board.mines[0]);
  await answered(page);
  await page.reload();
  await expectFaces(page, board.faces([], { [board.mines[0]]: "F" }));
  await openSettings(page);
  await expect(page.locator(".ping")).toHaveText(/^Ping: \d+\sms$/);
  await closeSheet(page);
  gateway.holdReplies();
  expect(await faceAtRelease(page, PROVED)).toBe(String(board.clue(PROVED)));
  expect(await faceAtRelease(page, board.mines[1])).toBe("o");
  gateway.releaseReplies();
  await expect(cell(page, board.mines[1])).toHaveAttribute("data-face", "*");
});

test("a chord on proved cells is drawn with no answer", async ({ person, gateway }) => {
  const [board, page] = [knownBoard(), await person("Ada", { baseURL: gateway.url })];
  const { number, mine, safe } = chordSpot(board);
  await playChallenge(page, board);
  gateway.holdReplies();
  await mouse.mark(page, mine);
  await mouse.open(page, number);
  expect(await faces(page)).toBe(board.faces(safe, { [mine]: "F" }));
});

test("a host can have every opening wait", async ({ person, gateway }) => {
  const [ada, lin] = [await person("Ada", { baseURL: gateway.url }), await person("Lin", { baseURL: gateway.url })];
  const address = await hostRoom(ada, knownBoard());
  await openChip(ada);
  await ada.getByLabel("Instant openings").uncheck();
  await closeSheet(ada);
  await enter(lin, address);
  await openChip(lin);
  await expect(lin.getByText("Every opening waits for the server.")).toBeVisible();
  await closeSheet(lin);
  await startRace(ada, [lin]);
  gateway.holdReplies();
  expect(await faceAtRelease(lin, PROVED)).toBe("o");
});

function seeded(seed) {
  return (n) => {
    seed = (Math.imul(seed, 1_103_515_245) + 12_345) >>> 0;
    return (seed >>> 8) % n;
  };
}

/** Plays a hand through the page's own logic, against a judge whose answers come `lag` moves late. It returns the states of the judge's board. */
function playWithLag(board, hand, lag, isSentAhead) {
  const judged = [...board.faces()];
  const sent = judged.map((_, n) => n).filter((n) => !board.isMine(n) && isSentAhead(n));
  const ahead = { cells: sent, faces: sent.map(board.clue).join("") };
  const [views, moves] = [[judged.join("")], []];
  function open(n) {
    if (judged[n] !== "#") return;
    judged[n] = board.isMine(n) ? "*" : String(board.clue(n));
    if (judged[n] === "0") board.around(n).forEach(open);
  }
  function move({ action, cell, mark }) {
    const flags = board.around(cell).filter((n) => "F*".includes(judged[n]));
    if (action === "reveal") open(cell);
    if (action === "mark" && "#F".includes(judged[cell])) judged[cell] = mark === "flag" ? "F" : "#";
    if (action === "chord" && String(flags.length) === judged[cell]) board.around(cell).forEach(open);
    moves.push({ action, cell, mark });
    views.push(judged.join(""));
  }
  function picture() {
    const n = Math.max(moves.length - lag, 0);
    return { live: true, pending: moves.slice(n), view: { ...board, faces: views[n], ahead } };
  }
  const off = { get: () => false };
  const preferences = { flagMode: off, questionMarks: off };
  const intents = intentsOn({ picture, preferences, move, faces: () => facesOf(picture()) });
  for (const [intent, n] of hand(judged)) intents[intent](n, false);
  return [...new Set(views)];
}

test("a hand does the same to a board however late the answers come", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const board = knownBoard("--width 7 --height 7 --mines 6", seed);
    // It marks and chords anywhere, as a hand that is ahead of its screen does, but keeps off the mines.
    function* hand(judged) {
      const random = seeded(seed);
      for (let [left, n] = [150, random(49)]; left > 0; left--) {
        const [intent, reach] = [["open", "mark", "mark", "chord", "chord", "chord"][random(6)], board.around(n)];
        n = reach[random(reach.length)];
        const chords = String(board.around(n).filter((near) => judged[near] === "F").length) === judged[n];
        const opened = { open: [n], chord: chords ? board.around(n) : [], mark: [] }[intent];
        if (!opened.some((near) => board.isMine(near) && judged[near] !== "F")) yield [intent, n];
      }
    }
    const prompt = playWithLag(board, hand, 0, () => false);
    for (const lag of [1, 3, 10, 200]) {
      for (const isSentAhead of [() => false, (n) => n % 3 > 0, () => true]) {
        expect(playWithLag(board, hand, lag, isSentAhead), `seed ${seed}, ${lag} moves late`).toEqual(prompt);
      }
    }
  }
});
