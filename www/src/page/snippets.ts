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

const element = (experiment: Experiment): string =>
  `<separatrix-lab experiment=${attribute(toJson(experiment), "'")}></separatrix-lab>`;

export function scriptSnippet(experiment: Experiment): string {
  return `<script src=${attribute(besidePage("widget.js"), '"')}></script>\n${element(experiment)}`;
}

export function frameSnippet(fragment: string, height: number): string {
  const source = attribute(`${besidePage("embed.html")}#${fragment}`, '"');
  return `<iframe src=${source} title="Separatrix" width="100%" height="${height}" loading="lazy" style="border: 0"></iframe>`;
}

/** A page that needs nothing else, not even a network. */
export function standalonePage(experiment: Experiment, widgetScript: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Separatrix</title>
<body style="max-width: 960px; margin: 16px auto">
${element(experiment)}
<script>${widgetScript.replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>
</html>
`;
}
