import { carryChinese } from "../engine/text.js";
import { fromBase64 } from "../engine/unpack.js";
import { carryEngine } from "../engine/wasm.js";
import { define } from "../figure/element.js";
import engine from "../generated/full.wasm.xz";
import { fillFrame } from "./frame.js";
import { Lab } from "./lab.js";

carryEngine(engine);
carryChinese(() =>
  new Response(new Blob([fromBase64(WIDGET_CHINESE)]).stream().pipeThrough(new DecompressionStream("deflate"))).text(),
);
define("separatrix-lab", Lab);
if (document.currentScript?.hasAttribute("data-frame")) fillFrame(new Lab());
