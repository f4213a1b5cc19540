import { carryEngine } from "../engine/wasm.js";
import { define } from "../figure/element.js";
import engine from "../generated/lab.wasm.xz";
import { Playground } from "./playground.js";

carryEngine(engine);
define("separatrix-playground", Playground);
