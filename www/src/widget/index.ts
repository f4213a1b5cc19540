import { carryChinese } from "../engine/text.js";
import { carryEngine, loadEngine } from "../engine/wasm.js";
import { define } from "../figure/element.js";
import { fillFrame } from "./frame.js";
import { Lab } from "./lab.js";
import { compilePacked } from "./unpack.js";

carryEngine(() => compilePacked(PACKED_ENGINE));
carryChinese(async () => new TextDecoder().decode(WebAssembly.Module.customSections(await loadEngine(), "zh")[0]));
define("separatrix-lab", Lab);
if (document.currentScript?.hasAttribute("data-frame")) fillFrame(new Lab());
