import { ints, range } from '../arrays';
import { metricName, metricValue, TASK_METRICS } from '../evaluation/metrics';
import { compare } from '../studies/comparison';
import { RANDOM_SPLIT } from './fixtures';

const USERS = 200;

/**
 * A study and its comparison, without training. For each model, or "model,key=value seed fold", `patterns` gives how many items
 * rank above each user's test item, or its error, repeated over the users.
 */
export function finishedStudy(
  patterns,
  {
    task = 'ranking',
    metric = TASK_METRICS[task].shown,
    split = RANDOM_SPLIT.split,
    summary = {},
    name = 'data',
    against,
  } = {},
) {
  const results = {};
  const runs = Object.entries(patterns).map(([id, pattern]) => {
    const ranks = { above: ints(USERS, (user) => pattern[user % pattern.length]), tied: new Int32Array(USERS).fill(1) };
    const heldOut = { offsets: range(USERS + 1), columns: range(USERS) };
    results[id] = { heldOut, sampled99: ranks, full: ranks, errors: Float32Array.from(ranks.above) };
    const metrics = TASK_METRICS[task].all.map((each) => [metricName(each), metricValue(results[id], each)]);
    const [variant, seed = 0] = id.split(' ');
    const [model, ...marks] = variant.split(',');
    const { links = 'real', ...settings } = Object.fromEntries(
      marks.map((mark) => mark.split('=')).map(([key, text]) => [key, isNaN(text) ? text : Number(text)]),
    );
    const epochs = [1, 2].map((epoch) => ({ epoch, loss: 1 / epoch, validation: epoch / 10, seconds: 1 }));
    return {
      id,
      model,
      seed: Number(seed),
      settings,
      links,
      requested: !['popularity', 'bias'].includes(model),
      validation: 1 / (1 + pattern[0]),
      seconds: { prepare: 1 + pattern.length },
      status: 'done',
      backend: 'simd',
      metrics: Object.fromEntries(metrics),
      epochs,
      bestEpoch: 2,
    };
  });
  const study = {
    id: '1',
    name: 'study',
    notes: [],
    dataset: { name, summary },
    protocol: { ...RANDOM_SPLIT, task, split },
    runs,
  };
  return { study, comparison: compare(study, metric, (run) => results[run], against), results };
}
