import { carryChinese } from "../engine/text.js";
import { compileInlined, compileXz } from "../engine/unpack.js";
import { carryEngine } from "../engine/wasm.js";
import { define } from "../figure/element.js";
import engine from "../generated/lab.wasm.xz";
import { keepOffline } from "./offline.js";
import { Playground } from "./playground.js";

carryEngine(
  () => compileInlined(engine),
  async () => compileXz(await (await fetch("full.wasm.xz")).blob()),
);
carryChinese(async () => JSON.stringify(await (await fetch("zh.json")).json()));
keepOffline();
define("separatrix-playground", Playground);
