// Writes the lessons, their contents page, the Rust that they cite and the gallery's frame.
// Each page holds both languages and shows one, so that a switch keeps the reader's work in its widgets.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { catalogue, LANGUAGES } from "./catalogue.mjs";
import { readLessons } from "./lessons.mjs";
import { escapeHtml, render, sourcePage } from "./markdown.mjs";

const TAGS = { en: "en", zh: "zh-Hans" };
const WORDS = Object.fromEntries(LANGUAGES.map((language) => [language, catalogue(language)]));
/** Each part of the course, by the lesson that opens it. */
const PARTS = {
  learning: "course.part_start",
  testing: "course.part_tour",
  gaps: "course.part_data",
};

const inEach = (tag, content) =>
  LANGUAGES.map((language) => `<${tag} class="in" lang="${TAGS[language]}">${content(language)}</${tag}>`).join("");
const say = (key, values = {}) =>
  inEach("span", (language) => escapeHtml(WORDS[language][key].replace(/\{(\w+)\}/g, (_, name) => values[name])));
const titleOf = ({ texts }) => inEach("span", (language) => escapeHtml(texts[language].title));
const questionOf = ({ texts }) => inEach("span", (language) => escapeHtml(texts[language].question));
const navigation = (key, style, content) =>
  `<nav class="${style}" aria-labelledby="${key}"><span id="${key}" class="unseen">${say(key)}</span>${content}</nav>`;

function masthead(root, current) {
  const places = {
    playground: "index.html",
    compare: "index.html#compare",
    lessons: "lessons/index.html",
    gallery: "gallery.html",
  };
  const link = ([name, href]) =>
    `<a href="${root}${href}"${name === current ? ' aria-current="page"' : ""}>${say(`nav.${name}`)}</a>`;
  return `<header class="masthead">
    <a class="skip" href="#main">${say("nav.skip")}</a>
    <div class="brand"><svg viewBox="0 0 24 24" aria-hidden="true"><path d="M3 21C14 21 10 3 21 3" /><circle cx="6" cy="8" r="2.6" /><rect x="15.5" y="13.5" width="5" height="5" /></svg>Separatrix</div>
    ${navigation("nav.site", "", Object.entries(places).map(link).join(""))}
    <div class="tools"><button data-switch="language"></button>
      <button data-switch="theme"><svg viewBox="0 0 16 16" aria-hidden="true"><path d="M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM8 2.5v11M8 5l4.5 0M8 8h5.5M8 11h4.5" /></svg><span class="unseen">${say("page.theme")}</span></button></div>
  </header>`;
}

/** The playground's own head has the policy and the icon that every page shares. */
const SHARED_HEAD = (await readFile("www/index.html", "utf8"))
  .match(/<(meta (?!name="description")|link rel="icon").*\/>/g)
  .join("\n");

function page({ root = "../", place = "lessons", title, scripts = [], body }) {
  const titles = LANGUAGES.map((language) => `data-${language}="${escapeHtml(title(language))} · Separatrix"`);
  return `<!doctype html>
<html lang="en">
<head>
${SHARED_HEAD}
<title ${titles.join(" ")}>${escapeHtml(title("en"))} · Separatrix</title>
<link rel="stylesheet" href="${root}course.css" />
<script src="${root}course.js"></script>
${scripts.map((script) => `<script src="${root}${script}" defer></script>`).join("\n")}
</head>
<body>${masthead(root, place)}${body}</body>
</html>
`;
}

const solvedMark = `<span class="solved-mark"><span class="unseen">${say("challenge.solved")}</span></span>`;

function lab(experiment) {
  const markup = `<separatrix-lab experiment='${JSON.stringify(experiment).replaceAll("'", "&#39;")}'></separatrix-lab>`;
  return `<div class="lab">${markup}
    <div class="lab-links"><details><summary>${say("course.markup")}</summary><p>${say("course.markup_help")}</p>
        <pre tabindex="0" lang="en">${escapeHtml(`<script src="widget.js"></script>\n${markup}`)}</pre></details>
      <button data-reset>${say("course.reset")}</button>
      <a data-playground href="../index.html">${say("course.open")}</a></div></div>`;
}

function lessonPage(lesson, lessons, sources) {
  const { slug, number, texts, labs } = lesson;
  const passage = (i) =>
    inEach("div", (language) => render(texts[language].passages[i], { language, words: WORDS[language], sources }));
  const item = (other) =>
    `<li data-lesson="${other.slug}"><a href="${other.slug}.html"${other === lesson ? ' aria-current="page"' : ""}>${titleOf(other)}${solvedMark}</a></li>`;
  const step = (other, key) =>
    other
      ? `<a rel="${key}" href="${other.slug}.html"><small>${say(`course.${key}`)}</small> ${titleOf(other)}</a>`
      : "";
  const onward =
    step(lessons[number], "next") ||
    `<a rel="next" href="../gallery.html"><small>${say("course.next")}</small> ${say("gallery.title")}</a>`;
  return page({
    title: (language) => texts[language].title,
    scripts: ["widget.js"],
    body: `<div class="with-contents"><main id="main" class="lesson" data-lesson="${slug}">
      <p class="kicker">${say("course.place", { number, count: lessons.length })}</p>
      <h1>${titleOf(lesson)}</h1><p class="lede">${questionOf(lesson)}</p>
      ${passage(0)}${labs.map((experiment, i) => lab(experiment) + passage(i + 1)).join("")}
      ${navigation("course.onward", "onward", step(lessons[number - 2], "prev") + onward)}
    </main>${navigation("course.contents", "contents", `<ol>${lessons.map(item).join("")}</ol>`)}</div>`,
  });
}

function contentsPage(lessons) {
  const card = (lesson) => `<li data-lesson="${lesson.slug}"><a href="${lesson.slug}.html">
    <span class="ordinal">${lesson.number}</span><strong>${titleOf(lesson)}${solvedMark}</strong> <span class="question">${questionOf(lesson)}</span></a></li>`;
  const starts = lessons.filter(({ slug }) => slug in PARTS);
  const part = ({ slug, number }, i) => `<h2>${say(PARTS[slug])}</h2>
    <ol class="cards">${lessons
      .slice(number - 1, starts[i + 1] && starts[i + 1].number - 1)
      .map(card)
      .join("")}</ol>`;
  return page({
    title: (language) => WORDS[language]["nav.lessons"],
    body: `<main id="main" class="index"><h1>${say("course.title")}</h1><p class="lede">${say("course.about")}</p>
      <p class="standing"><a class="primary" data-resume href="${lessons[0].slug}.html"><span class="if-new">${say("course.start")}</span><span class="if-begun">${say("course.resume")}</span></a>
        <span class="if-begun">${say("course.solved_count", { count: "\0", total: lessons.length }).replaceAll("\0", "<span data-count></span>")}</span></p>
      ${starts.map(part).join("")}<p class="small-print">${say("course.credit")}</p></main>`,
  });
}

async function rustPage(path) {
  const line = (text) => `<span${/^\s*\/\//.test(text) ? ' class="comment"' : ""}>${escapeHtml(text)}\n</span>`;
  const lines = (await readFile(`crate/src/${path}`, "utf8")).trimEnd().split("\n");
  return page({
    title: () => path,
    body: `<main id="main" class="index"><h1 class="path" lang="en">crate/src/${path}</h1><p class="lede">${say("course.source")}</p>
      <pre class="source" lang="en">${lines.map(line).join("")}</pre></main>`,
  });
}

const galleryPage = () =>
  page({
    root: "",
    place: "gallery",
    title: (language) => WORDS[language]["nav.gallery"],
    scripts: ["widget.js", "gallery.js"],
    body: `<main id="main" class="index wide"><h1>${say("gallery.title")}</h1><p class="lede">${say("gallery.about")}</p>
      <div class="examples"></div><p class="small-print">${say("course.credit")}</p></main>`,
  });

export async function writeCourse() {
  const [lessons, sources] = [readLessons(), new Set()];
  await mkdir("dist/lessons");
  for (const lesson of lessons)
    await writeFile(`dist/lessons/${lesson.slug}.html`, lessonPage(lesson, lessons, sources));
  for (const path of sources) await writeFile(`dist/lessons/${sourcePage(path)}`, await rustPage(path));
  await writeFile("dist/lessons/index.html", contentsPage(lessons));
  await writeFile("dist/gallery.html", galleryPage());
}
