import { run, toPython } from "separatrix";

const experiment = {
  version: 1,
  data: { name: "iris_uci" },
  features: [2, 3],
  split: { test_size: 0.3 },
  steps: [{ type: "StandardScaler" }],
  model: { type: "Perceptron", eta0: 0.1, max_iter: 40 },
};
console.log(JSON.stringify({ accuracy: (await run(experiment)).test.accuracy, script: await toPython(experiment) }));
