import { fillFrame } from "./frame.js";
import { Lab } from "./lab.js";

if (document.currentScript?.hasAttribute("data-frame")) fillFrame(new Lab());
