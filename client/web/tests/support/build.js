import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds the real binary once. Workers find it through the environment. */
export default function build() {
  const folder = mkdtempSync(join(tmpdir(), "flagrace-build-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  process.env.TESTED_BINARY = join(folder, "flagrace");
  try {
    execFileSync("go", ["build", "-o", process.env.TESTED_BINARY, "./cmd/flagrace"], {
      cwd: new URL("../../../../", import.meta.url),
      stdio: "inherit",
    });
  } catch (error) {
    remove();
    throw error;
  }
  return remove;
}
