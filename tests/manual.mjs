// The fenced snippets of the README and the manual. One that holds another fence is taken whole.
import { readdirSync, readFileSync } from "node:fs";

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const SNIPPETS = pages.flatMap((page) =>
  [...readFileSync(page, "utf8").matchAll(/^(`{3,})(\w*)\n(.*?)\n\1$/gms)].map(([, , language, code], i) => ({
    name: `${page}, snippet ${i + 1}`,
    language,
    code,
  })),
);

export const showsALab = ({ code }) => /<separatrix-lab|embed\.html#/.test(code);
