import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function goBuild(binary, ...flags) {
  execFileSync("go", ["build", "-tags", "testclock", ...flags, "-o", binary, "./cmd/flagrace"], {
    cwd: new URL("../../../../", import.meta.url),
    stdio: "inherit",
  });
}

/** Builds the real binary once. Workers find it through the environment. */
export default function build() {
  const folder = mkdtempSync(join(tmpdir(), "flagrace-build-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  process.env.TESTED_BINARY = join(folder, "flagrace");
  try {
    goBuild(process.env.TESTED_BINARY);
  } catch (error) {
    remove();
    throw error;
  }
  return remove;
}
