// A socket of the Watch tab's own, so that looking costs the viewer no seat that they hold.

import { observable, onDispose } from "../../draw/signal.js";
import { savedName } from "../../identity.js";
import { unpacker } from "../../packed.js";
import { atTheirTimes } from "../../playback.js";
import { connection } from "../../socket.js";
import { advance } from "../../state.js";

/** Call it in a part's setup. */
export function openLine() {
  /** `lost` says that the room has refused the viewer or put them out, or that the socket has closed. */
  const now = observable({ room: /** @type {wire.Room | undefined} */ (undefined), lost: false });
  /** @type {WebSocket | undefined} */
  let socket;
  let [token, lastID, joinID, opened] = ["", 0, 0, Promise.resolve()];

  /** @param {wire.Request} request */
  function send(request) {
    const [id, to] = [++lastID, socket];
    opened.then(() => to?.readyState === WebSocket.OPEN && to.send(JSON.stringify({ ...request, id })));
    return id;
  }

  /** @param {wire.Message & { re?: number }} message */
  function hear(message) {
    if (message.type === "error") now.lost ||= !message.re || message.re === joinID;
    else if (message.type === "room" && (now.room || message.re === joinID)) now.room = message;
    else if (now.room) now.room = advance(now.room, message);
  }

  function open() {
    const [own, unpack, pass] = [
      headStart.openSocket(),
      unpacker(),
      atTheirTimes(
        (message) => socket === own && hear(message),
        () => now.room,
      ),
    ];
    let reading = Promise.resolve();
    socket = own;
    own.binaryType = "arraybuffer";
    opened = new Promise((resolve) => own.addEventListener("open", () => resolve()));
    own.onmessage = ({ data }) => {
      reading = reading.then(async () => (await unpack(data)).forEach(pass)).catch(() => own.close());
    };
    own.onclose = () => {
      if (socket === own) [socket, now.lost] = [undefined, true];
    };
    send({ type: "hello", name: token && savedName.get(), token });
  }

  function close() {
    const old = socket;
    [socket, now.room, now.lost] = [undefined, undefined, false];
    old?.close();
  }

  onDispose(close);
  return {
    now,
    close,
    /** A public game is watched as nobody in particular. @param {string} code @param {boolean} asPlayer */
    tune(code, asPlayer) {
      const wanted = asPlayer ? connection.token : "";
      if (wanted !== token) close();
      [token, now.room, now.lost] = [wanted, undefined, false];
      if (!socket) open();
      joinID = send({ type: "join", code, role: "spectator", anonymous: true });
    },
    cheer: (/** @type {string} */ reaction) => send({ type: "cheer", reaction }),
  };
}
