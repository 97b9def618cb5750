import { TASKS } from '../data/protocol';
import { makeSplit, trainingView } from '../data/split';
import { Parameters } from '../engine/parameters';
import { findModel, MODELS } from '../models/registry';
import { Random } from '../random';
import { createModel as create, trainRun } from '../studies/training';
import { RANDOM_SPLIT } from './fixtures';
import { IS_QUICK } from './quick';

/** `npm test -- gpu` runs the suites that use it on the other backends. */
export const TESTED_BACKEND = process.env.KITH_TESTED_BACKEND ?? 'simd';

const computeAfresh = async (_name, _inputs, compute) => compute();

/** Each model in each task that it serves. */
export const USES = MODELS.flatMap((definition) =>
  TASKS.filter((task) => definition.tasks[task]).map((task) => ({ name: definition.name, task, definition })),
);
export const TRAINED_USES = USES.filter(({ definition }) => 'epochs' in definition.settings.shape);

export const isMain = ({ name }) => ['upsi', 'hgath'].includes(name);

/** For costly tests: a quick run takes the other models in one task. */
export const isDue = (use) => !IS_QUICK || isMain(use) || use === USES.find(({ name }) => name === use.name);

/** Computes each kind of derived data once, whatever its inputs. */
export function deriveOnce() {
  const kept = {};
  return async (name, _inputs, compute) => (kept[name] ??= compute());
}

/** `model` is a name or a definition. */
export function train(data, model, settings = {}, { task = 'ranking', ...options } = {}) {
  const definition = typeof model === 'string' ? findModel(model) : model;
  const defaults = {
    protocol: { ...RANDOM_SPLIT, task },
    seed: 0,
    fold: 0,
    derive: computeAfresh,
    report: async () => {},
  };
  return trainRun({ data, definition, settings, ...defaults, ...options });
}

export const viewOf = (data) => trainingView(data, makeSplit(data, RANDOM_SPLIT).training, RANDOM_SPLIT);

export async function createModel(
  view,
  name,
  settings = {},
  { task = 'ranking', seed = 0, derive = computeAfresh } = {},
) {
  const [definition, parameters] = [findModel(name), new Parameters(new Random(seed))];
  return { model: await create({ definition, settings, seed, derive }, { view, task, parameters }), parameters };
}

export async function scoreItems(model, user, items) {
  const scorer = await model.scorer();
  const scores = await scorer.score(Int32Array.of(user), { offsets: Int32Array.of(0, items.length), columns: items });
  scorer.dispose?.();
  return [...scores];
}

/** A scorer from a function of a user and an item. */
export function scorerOf(score) {
  return {
    score: async (users, { offsets, columns }) =>
      Float32Array.from(
        [...users].flatMap((user, i) =>
          [...columns.subarray(offsets[i], offsets[i + 1])].map((item) => score(user, item)),
        ),
      ),
  };
}
