import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Starts an X server without a screen. It picks a free number itself, so two workers cannot take the same. */
export async function startDisplay() {
  const child = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  async function stop() {
    child.kill();
    await exited;
  }
  for await (const number of createInterface({ input: child.stdout })) return { name: `:${number}`, stop };
  throw new Error("Xvfb did not start");
}
