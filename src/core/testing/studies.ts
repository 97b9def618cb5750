import { ints, range } from '../arrays';
import { ALL_METRICS, DEFAULT_METRIC, metricName, metricValue } from '../evaluation/metrics';
import { compare } from '../studies/comparison';
import { RANDOM_SPLIT } from './fixtures';

const USERS = 200;

/**
 * A study and its comparison, without training. For each model, or "model seed", `patterns` gives how many items rank
 * above each user's test item, repeated over the users.
 */
export function finishedStudy(patterns, { metric = DEFAULT_METRIC, summary = {}, name = 'data' } = {}) {
  const results = {};
  const runs = Object.entries(patterns).map(([id, pattern]) => {
    const ranks = { above: ints(USERS, (user) => pattern[user % pattern.length]), tied: new Int32Array(USERS).fill(1) };
    const heldOut = { offsets: range(USERS + 1), columns: range(USERS) };
    results[id] = { heldOut, ranks: { sampled99: ranks, full: ranks } };
    const metrics = ALL_METRICS.map((each) => [metricName(each), metricValue(ranks, heldOut.offsets, each)]);
    const [model, seed = 0] = id.split(' ');
    const epochs = [1, 2].map((epoch) => ({ epoch, loss: 1 / epoch, validation: epoch / 10, seconds: 1 }));
    return {
      id,
      model,
      seed: Number(seed),
      status: 'done',
      metrics: Object.fromEntries(metrics),
      epochs,
      bestEpoch: 2,
    };
  });
  const study = { id: '1', dataset: { name, summary }, protocol: RANDOM_SPLIT, runs };
  return { study, comparison: compare(study, metric, (run) => results[run]) };
}
