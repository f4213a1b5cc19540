// Turns a lesson's Markdown into HTML. docs/lessons.md describes the fenced blocks that it adds.
import MarkdownIt from "markdown-it";
import { slugOf } from "./lessons.mjs";

const markdown = new MarkdownIt();
const OPTION = /^- \[([ x])\] (.+)$/gm;
const RUST = /^\.\.\/\.\.\/crate\/src\/(.+\.rs)$/;

export const { escapeHtml } = markdown.utils;

/** Where the site shows a file of crate/src. */
export const sourcePage = (path) => `source-${path.replace(/\.rs$/, "").replaceAll("/", "-")}.html`;

const BLOCKS = {
  formula: (text) => `<p class="formula">${escapeHtml(text.trim()).replaceAll("\n", "<br>")}</p>`,

  predict(text, context) {
    const option = ([, mark, label], i) =>
      `<label><input type="radio" name="guess-${context.language}" value="${i}"${mark === "x" ? " data-right" : ""}>
        <span>${markdown.renderInline(label)}</span></label>`;
    return `<fieldset class="predict">
      <legend><span class="kicker">${context.words["course.predict"]}</span> ${markdown.renderInline(text.replace(OPTION, "").trim())}</legend>
      ${[...text.matchAll(OPTION)].map(option).join("")}</fieldset>`;
  },

  answer: (text, context) =>
    `<details class="reveal answer"><summary>${context.words["course.check"]}</summary>
      <p class="if-right">${context.words["course.right"]}</p><p class="if-wrong">${context.words["course.wrong"]}</p>
      ${render(text, context)}</details>`,

  hint: (text, context) =>
    `<details class="reveal"><summary>${context.words["course.hint"]}</summary>${render(text, context)}</details>`,

  correction: (text, context) =>
    `<div class="correction" role="note"><p class="kicker">${context.words["course.correction"]}</p>${render(text, context)}</div>`,
};

markdown.renderer.rules.fence = (tokens, index, _options, context) => {
  const { info, content } = tokens[index];
  if (!Object.hasOwn(BLOCKS, info)) throw new Error(`A lesson has an unknown block: ${info}`);
  return BLOCKS[info](content, context);
};

// Links are written to work in the repository, and are led here to the site's own pages.
markdown.renderer.rules.link_open = (tokens, index, options, context, renderer) => {
  const href = tokens[index].attrGet("href");
  const [, rust] = href.match(RUST) ?? [];
  if (rust) context.sources.add(rust);
  tokens[index].attrSet("href", rust ? sourcePage(rust) : href.endsWith(".md") ? `${slugOf(href)}.html` : href);
  return renderer.renderToken(tokens, index, options);
};

/** `context` has the `language` and its `words`, and collects in `sources` the Rust files that are linked. */
export const render = (text, context) => markdown.render(text, context);
