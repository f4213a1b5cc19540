import { LANGUAGES, type Language } from "../engine/language.js";
import type { Experiment } from "../engine/types.js";
import { toJson } from "../state/link.js";

/** Safe inside a quoted attribute, and plain ASCII, so that it survives any editor and any page's encoding. */
function attribute(text: string, quote: string): string {
  const escaped = text.replace(
    new RegExp(`[&<>${quote}]|[^ -~]`, "gu"),
    (character) => `&#${character.codePointAt(0)};`,
  );
  return quote + escaped + quote;
}

export const besidePage = (file: string): string => new URL(file, location.href).href;

export const frameAddress = (fragment: string, language: Language | undefined): string =>
  `${besidePage("embed.html")}${language ? `?lang=${language}` : ""}#${fragment}`;

const element = (experiment: Experiment, language: Language | undefined): string =>
  `<separatrix-lab ${language ? `lang="${LANGUAGES[language].tag}" ` : ""}experiment=${attribute(toJson(experiment), "'")}></separatrix-lab>`;

export function scriptSnippet(experiment: Experiment, language: Language | undefined): string {
  return `<script src=${attribute(besidePage("widget.js"), '"')}></script>\n${element(experiment, language)}`;
}

export function frameSnippet(address: string, height: number): string {
  const source = attribute(address, '"');
  return `<iframe src=${source} title="Separatrix" width="100%" height="${height}" loading="lazy" style="border: 0"></iframe>`;
}

/** A page that needs nothing else, not even a network. */
export function standalonePage(experiment: Experiment, language: Language | undefined, widgetScript: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Separatrix</title>
<body style="max-width: 960px; margin: 16px auto">
${element(experiment, language)}
<script>${widgetScript.replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>
</html>
`;
}
