import { makeSplit, trainingView } from '../data/split';
import { Parameters } from '../engine/parameters';
import { findModel } from '../models/registry';
import { Random } from '../random';
import { trainRun } from '../studies/training';
import { RANDOM_SPLIT } from './fixtures';

const computeAfresh = (_name, _inputs, compute) => compute();

/** Computes each kind of derived data once, whatever its inputs. */
export function deriveOnce() {
  const kept = {};
  return (name, _inputs, compute) => (kept[name] ??= compute());
}

/** `model` is a name or a definition. */
export function train(data, model, settings = {}, options = {}) {
  const definition = typeof model === 'string' ? findModel(model) : model;
  const defaults = { protocol: RANDOM_SPLIT, seed: 0, derive: computeAfresh, report: async () => {} };
  return trainRun({ data, definition, settings: definition.settings.parse(settings), ...defaults, ...options });
}

export const viewOf = (data) => trainingView(data, makeSplit(data, RANDOM_SPLIT));

export async function createModel(view, name, settings = {}, { seed = 0, derive = computeAfresh } = {}) {
  const [definition, parameters] = [findModel(name), new Parameters(new Random(seed))];
  const model = await definition.create({ view, seed, parameters, derive }, definition.settings.parse(settings));
  return { model, parameters };
}

export async function scoreItems(model, user, items) {
  const scorer = model.scorer();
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
