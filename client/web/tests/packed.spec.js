import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { packMove, unpacker } from "../assets/packed.js";

const vectors = JSON.parse(readFileSync(new URL("../../../protocol/testdata/packed.json", import.meta.url)));

test("the page reads and writes the vectors that the Go codec does", async () => {
  const unpack = unpacker();
  for (const { about, hex, messages } of vectors.frames) {
    expect(await unpack(Uint8Array.from(Buffer.from(hex, "hex")).buffer), about).toStrictEqual(messages);
  }
  for (const { hex, request } of vectors.moves) {
    expect(Buffer.from(packMove(request.id, request)).toString("hex")).toBe(hex);
  }
  expect(packMove(1, { round: 1, n: 1, action: "dig", cell: 0 })).toBeUndefined();
  await expect(unpack(Uint8Array.of(3, 200).buffer)).rejects.toThrow("cut short");
});
