import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { startServer } from "./server.js";

/** Runs NATS, built from the module that go.mod names as a tool, and two nodes on it. */
export async function startCluster() {
  const cwd = new URL("../../../../", import.meta.url);
  const program = String(execFileSync("go", ["tool", "-n", "nats-server"], { cwd })).trim();
  const store = mkdtempSync(join(tmpdir(), "flagrace-nats-"));
  const nats = spawn(program, ["--jetstream", "--store_dir", store, "--addr", "127.0.0.1", "--port", "-1"]);
  let address;
  for await (const line of createInterface({ input: nats.stderr })) {
    address ??= line.match(/client connections on (\S+)/)?.[1];
    if (line.includes("Server is ready")) break;
  }
  nats.stderr.resume();
  const start = () => startServer(undefined, false, { FLAGRACE_NATS: `nats://${address}` });
  const nodes = [await start(), await start()];
  async function stop() {
    await Promise.all(nodes.map((node) => node.stop()));
    nats.kill();
    await once(nats, "close");
    rmSync(store, { recursive: true, force: true });
  }
  return { urls: nodes.map(({ url }) => url), stop };
}
