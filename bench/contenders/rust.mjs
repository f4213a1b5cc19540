// smartcore and linfa, through bench/peers.
import start, { Fitted } from "../../target/bench/peers/peers.js";
import { load } from "../load.mjs";

await start({ module_or_path: await load("peers/peers_bg.wasm") });

const MODELS = {
  LogisticRegression: "logistic",
  DecisionTreeClassifier: "tree",
  RandomForestClassifier: "forest",
  SVC: "rbf",
};

export function trainer({ model, gamma, columns }, library) {
  // Each library is given the search that suits the rows.
  const search = columns > 8 ? "neighbours by scan" : "neighbours by tree";
  const name = model.type === "KNeighborsClassifier" ? search : MODELS[model.type];
  if (!name || model.kernel) return undefined;
  return (x, y) => {
    const fitted = new Fitted(library, name, gamma, model.n_estimators ?? 100, x.data, Uint32Array.from(y));
    return { predict: ({ data }) => fitted.predict(data, columns), free: () => fitted.free() };
  };
}
