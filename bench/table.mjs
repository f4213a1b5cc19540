// Prints Markdown tables, ready for docs/performance.md.

export const figure = (value) => Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString("en");

export const ratio = (value) => `${figure(value)}×`;

/** A case's name without its kind. */
export const titleOf = ({ name }) => name.replace(/^\w+: (.)/, (_, first) => first.toUpperCase());

/** The time of a right answer. A wrong one has none, and fails the run. */
export function checked({ name }, { ms, isRight, error }) {
  if (isRight) return ms;
  console.error(`${name}: ${error ?? "the answer is wrong"}`);
  process.exitCode = 1;
  return Number.NaN;
}

export function printRow(cells) {
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`);
}

export function printTable(headings) {
  console.log();
  printRow(headings);
  console.log(`|---|${"--:|".repeat(headings.length - 1)}`);
}
