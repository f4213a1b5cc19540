import { initSync } from "../generated/full/glue.js";
import { Host } from "./host.js";

// The first message is the compiled module.
self.onmessage = ({ data: module }) => {
  initSync({ module });
  const host = new Host((update) => self.postMessage(update));
  self.onmessage = ({ data }) => host.receive(data);
  self.postMessage("ready");
};
