import { execFileSync } from "node:child_process";

/** Random Experiments, each with the native build's Report or error. */
export function randomReports(count) {
  const command = `run --quiet --locked --features import --example random_reports -- ${count}`.split(" ");
  const lines = String(execFileSync("cargo", command, { maxBuffer: 1e9 })).trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}
