import * as tf from '@tensorflow/tfjs-core';
import { joined } from '../../arrays';
import { rowOf, type Sparse } from '../../graph/sparse';
import type { Scorer } from '../contract';
import { SIGNALS, type Omission, type Probe } from '../probe';
import { readSlices } from '../shared/pair-scores';
import type { Combiner } from './combiner';
import type { Features, Reader } from './features';

/** Few enough that their features stay in cache. */
const PAIRS_AT_ONCE = 2048;

interface Question {
  reader: () => Reader;
  items: Int32Array;
  /** Columns to blank. */
  off?: number[];
}

async function answer(signals: Features, combiner: Combiner, questions: Question[]): Promise<Float32Array> {
  const { width } = combiner;
  const scores = new Float32Array(questions.reduce((count, { items }) => count + items.length, 0));
  const features = new Float32Array(PAIRS_AT_ONCE * width);
  let [done, filled] = [0, 0];
  const slices: tf.Tensor2D[] = [];
  const flush = (): void => {
    slices.push(tf.tidy(() => combiner.score(features.subarray(0, filled * width))));
    features.fill(0, 0, filled * width);
    [done, filled] = [done + filled, 0];
  };
  for (const { reader: open, items, off = [] } of questions.filter((each) => each.items.length > 0)) {
    const reader = open();
    for (let first = 0; first < items.length;) {
      const part = items.subarray(first, first + PAIRS_AT_ONCE - filled);
      reader.fill(part, features, filled);
      for (let i = 0; i < part.length; i++, filled++) {
        scores[done + filled] = reader.baseOf(part[i]);
        for (let j = 0; j < off.length; j++) features[filled * width + off[j]] = 0;
      }
      first += part.length;
      if (filled === PAIRS_AT_ONCE) flush();
    }
  }
  if (filled > 0) flush();
  const learned = await readSlices(slices);
  for (let i = 0; i < scores.length; i++) scores[i] += signals.unit * learned[i];
  return scores;
}

function probeOf(signals: Features, combiner: Combiner): Probe {
  const { columns } = signals;
  return {
    sources: SIGNALS.filter((name) => columns.includes(name)),
    reads(user, omission) {
      const { trusted, followers, items } = signals.person(user, omission);
      return Promise.resolve({ friends: [...new Set(joined(trusted, followers))], items: [...items] });
    },
    async score(user, omissions, items) {
      const questionOf = (omission: Omission): Question => ({
        reader: () => signals.reader(user, omission),
        items,
        off: columns.flatMap((name, j) => (name !== 'item' && omission[name] ? j : [])),
      });
      const scores = await answer(signals, combiner, omissions.map(questionOf));
      return omissions.map((_, i) => scores.subarray(i * items.length, (i + 1) * items.length));
    },
  };
}

export function blendScorer(signals: Features, combiner: Combiner): Scorer {
  const score = (users: Int32Array, candidates: Sparse): Promise<Float32Array> =>
    answer(
      signals,
      combiner,
      Array.from(users, (user, i) => ({ reader: () => signals.reader(user), items: rowOf(candidates, i) })),
    );
  return { score, probe: probeOf(signals, combiner) };
}
