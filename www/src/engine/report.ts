import type { Report } from "../generated/types.js";
import { inRows } from "./arrays.js";

/** A Report as JSON, with each part's probabilities beside it. */
export type PackedReport = [json: string, probabilities: Float64Array[]];

export function unpackReport([json, probabilities]: PackedReport): Report {
  const report: Report = JSON.parse(json);
  for (const [i, part] of [report.train, report.test].entries()) {
    if (part && probabilities[i]) part.proba = inRows(probabilities[i], report.classes.length);
  }
  return report;
}
