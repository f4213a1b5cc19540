import { pack } from "../engine/pack.js";
import type { Experiment } from "../engine/types.js";
import { writeOut } from "../generated/full/glue.js";
import type { ModelSpec } from "../generated/types.js";
import { Exchange } from "./exchange.js";
import { FRESH_WEIGHTS, withModel } from "./model.js";
import { mergePatch } from "./patch.js";

/** One lab's state, with the ways in which a user changes its Experiment. */
export class Session extends Exchange {
  /** `live` marks a change in the middle of a gesture, which `commit` ends. */
  set(experiment: Experiment, live = false): void {
    this.replace(experiment);
    if (!live) this.commit();
  }

  /** A JSON merge patch, except that a `model` with a `type` replaces the old one whole. */
  patch(patch: object, live = false): void {
    const { model, ...rest } = patch as { model?: ModelSpec };
    const hasNewRows = "features" in patch || "classes" in patch || "target" in patch;
    const outdated = {
      ...(hasNewRows && { online: null }),
      ...("classes" in patch && { threshold: null }),
      ...((hasNewRows || "steps" in patch) && { model: FRESH_WEIGHTS }),
    };
    const kept = mergePatch(this.experiment, outdated);
    this.set(model?.type ? mergePatch(withModel(kept, model, this.scene), rest) : mergePatch(kept, patch), live);
  }

  commit(): void {
    for (const listeners of this.listeners) listeners.commit?.();
  }

  /** The Experiment with every default written out, so that it means the same if a default ever changes. */
  written(): Experiment {
    const { data } = this.experiment;
    try {
      return { data, ...JSON.parse(writeOut(pack({ ...this.experiment, data: "name" in data ? data : {} })[0])) };
    } catch {
      return this.experiment;
    }
  }
}
