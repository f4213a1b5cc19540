import { html, mathml, type TemplateResult } from "lit";

/** One token of a formula. The engine's `views/inside/formula.rs` says how they are written. */
function token(text: string): TemplateResult {
  for (const mark of ["^", "⁄", "_"]) {
    const at = text.indexOf(mark);
    if (at < 0) continue;
    const [first, second] = [token(text.slice(0, at)), token(text.slice(at + 1))];
    if (mark === "^") return mathml`<msup>${first}${second}</msup>`;
    return mark === "⁄" ? mathml`<mfrac>${first}${second}</mfrac>` : mathml`<msub>${first}${second}</msub>`;
  }
  if (/^[(|)∇]$/.test(text)) return mathml`<mo stretchy="false" lspace="0" rspace="0">${text}</mo>`;
  if (/^[+−×·÷=←→,…∑]$/.test(text)) return mathml`<mo form="infix">${text}</mo>`;
  return /^−?[\d∞]/.test(text) ? mathml`<mn>${text}</mn>` : mathml`<mi>${text}</mi>`;
}

/** MathML does not wrap, so a formula is set in pieces that can. */
export function arithmetic(lines: [label: string, formula: string][]): TemplateResult {
  const pieces = (formula: string): TemplateResult[] =>
    formula.split(/ (?=[=+] )/).map((piece) => html`<math>${piece.split(" ").map(token)}</math>`);
  return html`<dl class="arithmetic">${lines.map(([label, formula]) => html`<dt>${label}</dt><dd>${pieces(formula)}</dd>`)}</dl>`;
}
