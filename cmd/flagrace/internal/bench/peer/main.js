// The benchmark's peer: node main.js PORT

import { createEndpoint, createRouter, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Race } from "./race.js";

// Pings come as seldom as Flagrace's. Colyseus would send five times as many.
const server = new Server({ transport: new WebSocketTransport({ pingInterval: 15_000 }), greet: false });
server.router = createRouter({ health: createEndpoint("/healthz", { method: "GET" }, async () => ({ ok: true })) });
server.define("race", Race);
await server.listen(Number(process.argv[2]), "127.0.0.1");
