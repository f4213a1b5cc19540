import "separatrix/widget.js";
import { type Experiment, fit, run, toPython } from "separatrix";

const experiment: Experiment = { version: 1, data: { name: "iris" }, model: { type: "SVC", C: 10 } };
export const accuracy: number = (await run(experiment)).train.accuracy;
export const script: string = await toPython(experiment);
export const labels: string[] = fit({ type: "SVC" }, [[0], [1]], ["a", "b"]).predict([[1]]);

// @ts-expect-error A parameter of another model.
await run({ ...experiment, model: { type: "SVC", n_neighbors: 3 } });
