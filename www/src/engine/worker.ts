import { initSync, learn, translate } from "../generated/full/glue.js";
import { Host } from "./host.js";

// The first message is the compiled module, with a translation if this worker is to speak one.
self.onmessage = ({ data: { module, catalogue } }) => {
  initSync({ module });
  if (catalogue) learn(catalogue);
  translate(!!catalogue);
  const host = new Host((update) => self.postMessage(update));
  self.onmessage = ({ data }) => host.receive(data);
  self.postMessage("ready");
};
