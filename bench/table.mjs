// Prints Markdown tables, ready for docs/performance.md.

const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en");

export const ratio = (theirs, ours) => `${figure(theirs / ours)}×`;

export function printRow(cells) {
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`);
}

export function printTable(headings) {
  console.log();
  printRow(headings);
  console.log(`|---|${"--:|".repeat(headings.length - 1)}`);
}
