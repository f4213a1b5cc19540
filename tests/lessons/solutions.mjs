// One way to solve each lesson's challenge, as a merge patch of its last widget.
const SCALE = { type: "StandardScaler" };

export const SOLUTIONS = {
  learning: { features: [2, 3] },
  perceptron: { features: [1, 3], model: { n_iter: 2 } },
  rate: { model: { n_iter: 800 } },
  adaline: { model: { eta: 0.0004 } },
  scaling: { steps: [SCALE] },
  stochastic: { model: { decay: 100 } },
  testing: { model: { n_neighbors: 12 } },
  logistic: { model: { eta: 0.1 } },
  regularisation: { model: { penalty: "l1", C: 0.05 } },
  margins: { model: { C: 3 } },
  kernels: { model: { kernel: "rbf", C: 10 } },
  trees: { model: { max_depth: 2 } },
  forests: { model: { n_estimators: 30 } },
  neighbours: { features: ["C", "F"] },
  gaps: { steps: [{ type: "SimpleImputer" }, { type: "OneHotEncoder" }, SCALE] },
  selection: { features: ["flavanoids", "color_intensity", "proline"] },
  comparing: { model: { gamma: 1 } },
};

/** Choosing features also forgets the plot's axes, as the checkboxes do. */
export function solved(lab, slug) {
  const solution = SOLUTIONS[slug];
  return patched(lab, solution.features ? { ...solution, display: { axes: null } } : solution);
}

export function patched(target, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const entries = Object.entries({ ...target, ...patch }).filter(([key]) => patch[key] !== null);
  return Object.fromEntries(entries.map(([key, value]) => [key, key in patch ? patched(target?.[key], value) : value]));
}
