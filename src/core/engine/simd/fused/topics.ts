import { floats } from '../../../arrays';
import { entryRows, rowCount } from '../../../graph/sparse';
import { pick, type TopicInference } from '../../operations/contract';
import type { Matrix } from '../../operations/kernels';
import { simd } from '../backend';
import { blank, grainFor, scatter } from './primitives';
import { multiplyRows } from './rows';

export function expDigamma(x: Matrix): Matrix {
  const y = blank(...x.shape);
  simd().launch('expDigamma', x.size, grainFor(x.size, 4), y, x);
  return y;
}

export function inferTopics({ documents, wordTopics, copies, prior, rounds }: TopicInference): {
  gammas: Matrix;
  expected: Matrix;
} {
  const { offsets, columns } = documents;
  const [count, [words, topics]] = [rowCount(documents), wordTopics.shape];
  const [gammas, mixtures, ratios] = [blank(count, topics), blank(count, topics), blank(columns.length, 1)];
  const operands = [wordTopics, topics, offsets, columns, prior, rounds] as const;
  simd().launch('inferTopics', count, grainFor(count, topics * rounds, 256), gammas, mixtures, ratios, ...operands);

  const [owners, ratioOf] = [entryRows(offsets), ratios.dataSync()];
  const weights = floats(columns.length, (entry) => ratioOf[entry] * copies[owners[entry]]);
  const sums = scatter(words, columns, pick(mixtures, owners), weights);
  return { gammas, expected: multiplyRows(pick(sums), pick(wordTopics)) };
}
