import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

async function launch(binary, addr, data, holding, settings) {
  // The tests' players are scripts, whose records would be held for review.
  const env = { ...process.env, FLAGRACE_HOLD_RECORDS: String(holding), ...settings };
  const child = spawn(binary, ["serve", "--addr", addr, "--data", data], { env });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  async function stop(signal = "SIGTERM") {
    child.kill(signal);
    const [code, fatal] = await closed;
    if (code !== 0 && fatal !== "SIGKILL") throw new Error(`the server exited with ${code}:\n${log}`);
  }
  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/^Flagrace is ready: open (\S+)/)?.[1];
    if (url) return { url: new URL(url).href, stop };
  }
  await closed;
  throw new Error(`the server did not start:\n${log}`);
}

/** Runs the binary on a free port, with data of its own. The settings are environment variables. */
export async function startServer(binary = process.env.TESTED_BINARY, holding = false, settings = {}) {
  const data = mkdtempSync(join(tmpdir(), "flagrace-data-"));
  let running = await launch(binary, "127.0.0.1:0", data, holding, settings);
  const { url } = running;
  return {
    url,
    data,
    /** Comes back on the same port and data, after whatever is to happen `meanwhile`, and perhaps as another binary. It reads the settings anew. */
    async restart(signal, meanwhile, next = binary) {
      await running.stop(signal);
      await meanwhile?.();
      running = await launch(next, new URL(url).host, data, holding, settings);
    },
    stop: () => running.stop().finally(() => rmSync(data, { recursive: true, force: true })),
  };
}
