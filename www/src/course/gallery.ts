// Fills the gallery: each example's widget, and what it computes beside what the book prints.
import { html, render, type TemplateResult } from "lit";
import { LANGUAGES, type Language, languageOf } from "../engine/language.js";
import type { Experiment } from "../engine/types.js";
import type { Report } from "../generated/types.js";
import { EXAMPLES, type Example, type Figure } from "./examples.js";
import { playgroundFragment } from "./links.js";

/** The messages that this page needs, in each language. The build fills them in. */
declare const GALLERY_WORDS: Record<Language, Record<string, string>>;

const computed = new Map<Figure, string>();
const language = (): Language => languageOf(document.documentElement.lang) ?? "en";
const say = (key: string): string => GALLERY_WORDS[language()][key] ?? key.replace("term.", "");
const worded = (value: string): string => value.split(", ").map(say).join(", ").replaceAll("-", "−");

async function runAside(experiment: Experiment): Promise<Report> {
  const module: typeof import("../module/index.js") = await import(new URL("separatrix.js", location.href).href);
  return module.run(experiment);
}

async function compute({ figures }: Example, report: Report): Promise<void> {
  for (const figure of figures.filter((figure) => !computed.has(figure))) {
    computed.set(figure, figure.read(figure.from ? await runAside(figure.from) : report));
    show();
  }
}

function row(figure: Figure): TemplateResult {
  const value = computed.get(figure);
  const verdict = value === figure.printed ? "agrees" : "differs";
  const mark = html`<span class=${verdict} role="img" aria-label=${say(`gallery.${verdict}`)}></span>`;
  return html`<tr><th scope="row">${say(figure.name)}</th><td>${worded(figure.printed)}</td>
    <td>${value === undefined ? "…" : html`${worded(value)}${mark}`}</td></tr>`;
}

function card(example: Example): TemplateResult {
  const { name, experiment, figures } = example;
  return html`<article class="example" aria-labelledby=${name}>
    <div class="about"><h3 id=${name}>${say(`example.${name}`)}</h3><p>${say(`example.${name}_about`)}</p>
      <table><thead><tr><td></td><th scope="col">${say("gallery.printed")}</th><th scope="col">${say("gallery.computed")}</th></tr></thead>
        <tbody>${figures.map(row)}</tbody></table>
      <a href="index.html${playgroundFragment(experiment)}" aria-describedby=${name}>${say("course.open")}</a></div>
    <separatrix-lab lang=${LANGUAGES[language()].tag} experiment=${JSON.stringify(experiment)}
      @drawn=${(event: CustomEvent) => compute(example, event.detail.report)}></separatrix-lab>
  </article>`;
}

function show(): void {
  const chapters = [...new Set(EXAMPLES.map(({ chapter }) => chapter))];
  const section = (number: number): TemplateResult =>
    html`<h2>${say(`gallery.chapter_${number}`)}</h2>${EXAMPLES.filter(({ chapter }) => chapter === number).map(card)}`;
  render(chapters.map(section), document.querySelector(".examples") as HTMLElement);
}

new MutationObserver(show).observe(document.documentElement, { attributeFilter: ["lang"] });
show();
