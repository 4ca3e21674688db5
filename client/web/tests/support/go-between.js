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
      const [request, pass] = [JSON.parse(text), () => server.send(text)];
      between.requests.push(request);
      if (!between.keepBack(request, pass)) pass();
    });
    server.onMessage((text) => socket.send(JSON.stringify([JSON.parse(text)].flat().map(between.edit))));
  });
  return between;
}
