// The README's first command. It builds dist/, so it goes before the other tests and alone.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";

test("scripts/run builds the playground, and serves it at the address that it prints", async (t) => {
  const server = spawn("scripts/run", { stdio: ["ignore", "pipe", "inherit"], env: { ...process.env, PORT: "0" } });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    const [address] = line.match(/http:\/\/127\.0\.0\.1:\d+\//) ?? [];
    if (address) return assert.match(await (await fetch(address)).text(), /<separatrix-playground>/);
  }
  assert.fail("It ended without an address.");
});
