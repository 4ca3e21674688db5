import { unpacker } from "../../assets/packed.js";
import { requestIn } from "./wiretap.js";

/** Returns a listener for one socket's frames, which passes on the messages in each. */
export function unpacking(take) {
  const unpack = unpacker();
  let reading = Promise.resolve();
  return (frame) => {
    reading = reading.then(() => unpack(frame)).then(take);
  };
}

/**
 * Stands between a page and its server, to play the parts of an outage that a real
 * one cannot be made to time. Set it up before the page loads.
 */
export async function goBetween(page) {
  let current;
  const between = {
    /** Every request that the page has sent, and how many sockets it has opened. */
    requests: [],
    sockets: 0,
    /** Returns true for a request that the server must not get now. `pass` sends it after all. */
    keepBack: (_request, _pass) => false,
    /** May change a message on its way to the page. */
    edit: (message) => message,
    say: (message) => current.send(JSON.stringify(message)),
    refuse(request, code) {
      between.say({ type: "error", re: request.id, code, message: "" });
      return true;
    },
    close: (code) => current.close({ code }),
    sent: (type) => between.requests.filter((request) => request.type === type),
  };
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const server = socket.connectToServer();
    current = socket;
    between.sockets++;
    socket.onMessage((text) => {
      const [request, pass] = [requestIn(text), () => server.send(text)];
      between.requests.push(request);
      if (!between.keepBack(request, pass)) pass();
    });
    server.onMessage(unpacking((messages) => socket.send(JSON.stringify(messages.map(between.edit)))));
  });
  return between;
}
