// A program that plays Minesweeper on a Flagrace server. It needs Node.js 20 or later, and no package.
//
//   node race.mjs http://localhost:8080          plays one solo game
//   node race.mjs http://localhost:8080 CODE     races one round in that room

/** @typedef {{ width: number, height: number, faces: string[] }} Board */

if (!globalThis.WebSocket) {
  // Node.js 20 has it behind a flag.
  const { spawnSync } = await import("node:child_process");
  const args = ["--experimental-websocket", "--no-warnings", ...process.argv.slice(1)];
  process.exit(spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1);
}

const [address = "http://localhost:8080", code] = process.argv.slice(2);
const site = address.replace(/\/$/, "");
const socket = new WebSocket(`${site.replace(/^http/, "ws")}/ws`);
let [player, round, lastId] = ["", 0, 0];
/** @type {Board} */
let board;

/** @param {object} request */
const send = (request) => socket.send(JSON.stringify({ id: ++lastId, ...request }));

/** @param {string} line @param {number} status */
function finish(line, status) {
  (status ? console.error : console.log)(line);
  process.exit(status);
}

/** Returns a closed cell that single numbers prove safe, or else a guess. @param {Board} board */
function choose({ width, height, faces }) {
  const closed = [...faces.keys()].filter((cell) => faces[cell] === "#");
  const mines = new Set([...faces.keys()].filter((cell) => faces[cell] === "*"));
  /** @param {number} cell */
  const around = (cell) =>
    [-1, 0, 1]
      .flatMap((dy) => [-1, 0, 1].map((dx) => [(cell % width) + dx, Math.floor(cell / width) + dy]))
      .filter(([x, y]) => x >= 0 && x < width && y >= 0 && y < height)
      .map(([x, y]) => y * width + x)
      .filter((other) => "#*".includes(faces[other]));
  const clues = faces.flatMap((face, cell) => (Number(face) ? [{ count: Number(face), cells: around(cell) }] : []));
  for (const { count, cells } of clues) if (cells.length === count) for (const cell of cells) mines.add(cell);
  for (const { count, cells } of clues) {
    const rest = cells.filter((cell) => !mines.has(cell));
    if (rest.length > 0 && cells.length - rest.length === count) return rest[0];
  }
  return closed.find((cell) => !mines.has(cell));
}

/** @param {{ status: string, n: number, frozenUntil?: number }} run */
function play({ status, n, frozenUntil }) {
  const move = () => send({ type: "move", round, n: n + 1, action: "reveal", cell: choose(board) });
  // A connection may send 100 requests a second, and a move while frozen does nothing.
  if (status === "playing") setTimeout(move, frozenUntil ? 250 : 20);
}

/** @param {any} message */
function receive(message) {
  if (message.ignored) console.error("The server ignored:", message.ignored);
  const own = message.boards?.[player];
  if (message.type === "error") finish(`${message.code}: ${message.message}`, 1);
  else if (message.type === "welcome") {
    player = message.player;
    const settings = { game: "mines", puzzle: { level: "beginner", grade: "easy" } };
    send(code ? { type: "join", code } : { type: "create", solo: true, settings });
  } else if (own?.status === "playing" && message.round > round) {
    // A solo board comes in "room", and a race's in "started".
    if (message.game !== "mines") finish("This program plays only Minesweeper.", 1);
    [round, board] = [message.round, { ...own.view, faces: [...own.view.faces] }];
    play(own);
  } else if (message.type === "moved" && message.player === player) {
    for (const [i, cell] of (message.change?.cells ?? []).entries()) board.faces[cell] = message.change.faces[i];
    if (message.re) play(message);
  } else if (message.type === "ended" && message.round === round) {
    const run = message.standings.find((/** @type {{ player: string }} */ one) => one.player === player);
    finish(`${run.status} in ${run.timeMs} ms, rank ${run.rank}: ${site}/results/${message.result}`, 0);
  }
}

socket.onopen = () => send({ type: "hello", name: "Example", bot: true });
socket.onmessage = ({ data }) => [JSON.parse(data)].flat().forEach(receive); // one message, or an array of them
socket.onerror = () => finish(`There is no Flagrace server at ${site}.`, 1);
socket.onclose = ({ code, reason }) => finish(`The socket was closed: ${code} ${reason}`, 1);
