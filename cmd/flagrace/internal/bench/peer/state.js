// What Colyseus keeps in step with every client.

import { schema } from "@colyseus/schema";

export const Racer = schema(
  {
    name: "string",
    status: "string",
    progress: "float32",
    n: { type: "uint16", view: true },
    // Each open cell as cell * 16 + face. A list that grows costs Colyseus less than a face for every cell.
    opened: { array: "uint16", view: true },
  },
  "Racer",
);

export const State = schema({ round: "uint16", racers: { map: Racer } }, "State");
