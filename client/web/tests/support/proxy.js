import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import { connect } from "node:net";

/** One direction of a socket, whose bytes can be held back. */
function valve(from, to, delayMs = 0) {
  let held;
  const pass = (bytes) => (held ? held.push(bytes) : to.write(bytes));
  from.on("data", (bytes) => (delayMs > 0 ? setTimeout(pass, delayMs, bytes) : pass(bytes)));
  return {
    hold() {
      held ??= [];
    },
    release() {
      if (held) to.write(Buffer.concat(held));
      held = undefined;
    },
  };
}

/**
 * A reverse proxy on loopback that serves `target` under `prefix` and nothing
 * elsewhere. Tests use it as the network too: it can stall and break sockets,
 * and add `delayMs` to their round trip. With `login`, as "user:password", it asks for Basic auth.
 */
export async function startProxy(target, prefix = "/", delayMs = 0, login = "") {
  const isRefused = ({ headers }) => login && headers.authorization !== `Basic ${btoa(login)}`;
  const { hostname: host, port } = new URL(target);
  const inner = (path) => (path.startsWith(prefix) ? path.slice(prefix.length - 1) : undefined);
  const [links, upstreams] = [new Set(), new Set()];
  const agent = new Agent({ keepAlive: true });
  /** Paths asked for outside the prefix. */
  const strays = [];
  let [down, upgrades] = [false, true];
  /** The ports that take requests for pages and files in turn. */
  let [ports, turn] = [[port], 0];

  const server = createServer((asked, answer) => {
    const path = inner(asked.url);
    if (down) return answer.destroy();
    if (isRefused(asked)) return answer.writeHead(401, { "WWW-Authenticate": 'Basic realm="proxy"' }).end();
    if (!path) {
      strays.push(asked.url);
      return answer.writeHead(404).end();
    }
    const { method, headers } = asked;
    const dealt = path.startsWith("/api/") ? port : ports[turn++ % ports.length];
    const forwarded = request({ agent, host, port: dealt, path, method, headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
    );
    forwarded.on("socket", (socket) => upstreams.add(socket));
    asked.pipe(forwarded.on("error", () => answer.destroy()));
  });

  server.on("upgrade", (asked, browser) => {
    const path = inner(asked.url);
    browser.on("error", () => {}); // "close" follows
    if (!path) strays.push(asked.url);
    if (down || !path) return browser.destroy();
    if (isRefused(asked)) return browser.end('HTTP/1.1 401 No\r\nWWW-Authenticate: Basic realm="proxy"\r\n\r\n');
    // A proxy that knows nothing of WebSockets passes the request on as a plain one.
    const headers = upgrades ? asked.headers : { host: asked.headers.host, connection: "close" };
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const upstream = connect({ host, port, noDelay: true }).on("error", () => {});
    upstream.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
    const [requests, replies] = [valve(browser, upstream, delayMs / 2), valve(upstream, browser, delayMs / 2)];
    const link = { browser, upstream, requests, replies };
    links.add(link);
    upstreams.add(upstream);
    upstream.on("close", () => link.silent || browser.end());
    browser.on("end", () => browser.destroy());
    browser.on("close", () => {
      upstream.destroy();
      links.delete(link);
    });
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  const each = (action) => () => links.forEach(action);
  const cut = each((link) => link.browser.destroy());
  return {
    url: `http://127.0.0.1:${server.address().port}${prefix}`,
    strays,
    /** All that the server has sent: its headers (this proxy adds more), compressed bodies, and frames. */
    bytesSent: () => [...upstreams].reduce((sum, socket) => sum + socket.bytesRead, 0),
    // These act on the sockets that are open now; a later one flows freely.
    holdRequests: each((link) => link.requests.hold()),
    holdReplies: each((link) => link.replies.hold()),
    releaseReplies: each((link) => link.replies.release()),
    /** Closes the server's side without telling the browser, as happens to a sleeping phone. */
    silence: each((link) => {
      link.silent = true;
      link.upstream.destroy();
    }),
    /** Whatever was held back is lost. */
    goDown() {
      down = true;
      cut();
    },
    comeUp() {
      down = false;
    },
    /** Deals requests to these servers in strict turn. Sockets and /api stay with `target`, which has the data. */
    dealAmong(urls) {
      [ports, turn] = [urls.map((url) => new URL(url).port), 0];
    },
    passUpgrades(on) {
      upgrades = on;
    },
    async stop() {
      cut();
      agent.destroy();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
