import { carryEngine } from "../engine/wasm.js";
import { define } from "../figure/element.js";
import engine from "../generated/full.wasm.xz";
import { fillFrame } from "./frame.js";
import { Lab } from "./lab.js";

carryEngine(engine);
define("separatrix-lab", Lab);
if (document.currentScript?.hasAttribute("data-frame")) fillFrame(new Lab());
