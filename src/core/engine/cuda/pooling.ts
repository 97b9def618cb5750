import * as tf from '@tensorflow/tfjs-core';
import { ints } from '../../arrays';
import { ABSENT, type Places, type PoolingKernels } from '../gpu/pooling';
import { GUMBEL } from '../operations/contract';
import type { Matrix } from '../operations/kernels';
import { run, runAll, shaped, type Operand } from './backend';
import { attribute } from './binding';
import { asFloat, positions, scrambled, sumInto, take } from './rows';

/** [queries, 1] */
const upright = (values: Operand): Matrix => run('ExpandDims', [values, { host: 1 }]);
/** [queries, 1, width] and [queries, longest, 1], to broadcast over places and over elements. */
const overPlaces = (x: Matrix): Operand => shaped(x, x.shape[0], 1, x.shape[1]);
const overElements = (x: Matrix): Operand => shaped(x, ...x.shape, 1);
const sumOut = (x: Operand, axis: number): Matrix => run('Sum', [x, { host: axis }]);
const entryCount = ({ offsets }: Places): number => offsets[offsets.length - 1];

const isPresent = ({ lengths, longest }: Places): Matrix => run('Less', [positions(longest), upright(lengths)]);

/** Each place's entry. An absent place names some other, and has no weight. */
function entriesOf(places: Places): Matrix {
  const entries = run('AddV2', [upright(places.firsts), positions(places.longest)]);
  return run('Minimum', [entries, BigInt(entryCount(places) - 1)]);
}

/** [queries, longest, width] */
function valuesOf(places: Places, values: Matrix, entries = entriesOf(places)): Matrix {
  return take(values, places.columns ? take(places.columns, entries) : entries);
}

const hiddenOf = (places: Places, queries: Matrix, keys: Matrix): Matrix =>
  run('AddV2', [valuesOf(places, keys), overPlaces(queries)]);

function luckOf({ segmentOf, longest }: Places, seed: number): Matrix {
  const starts = run('AddV2', [run('Mul', [positions(segmentOf.length), 1024n]), BigInt(seed)]);
  const draws = run('RightShift', [scrambled(run('AddV2', [upright(starts), positions(longest)])), 22n]);
  return tf.reshape(take(GUMBEL, draws), draws.shape);
}

export const poolingKernels: PoolingKernels = {
  attentionLogits(places, queries, keys, vector) {
    const hidden = run('Relu', [hiddenOf(places, queries, keys)]);
    const logits = sumOut(run('Mul', [hidden, shaped(vector, vector.size)]), 2);
    return run('SelectV2', [isPresent(places), logits, ABSENT]);
  },

  nearestLogits(places, { queries, values, logits, quotas, squared, seed }) {
    const { segmentOf, longest } = places;
    const [entries, present] = [entriesOf(places), isPresent(places)];
    const apart = sumOut(run('SquaredDifference', [valuesOf(places, values, entries), overPlaces(queries)]), 2);
    const nearness = run('Sub', [
      seed === undefined ? 0 : luckOf(places, seed),
      squared ? apart : run('Sqrt', [apart]),
    ]);
    const keys = run('SelectV2', [present, nearness, -Infinity]);
    const [sorted] = runAll('TopKV2', [keys, { host: longest }], [], 2);
    const lastKept = ints(segmentOf.length, (query) => Math.min(Math.max(quotas[segmentOf[query]], 1), longest) - 1);
    const least = run('GatherV2', [sorted, upright(lastKept), { host: 1 }], attribute('batch_dims', 'int', 1));
    const isKept = run('LogicalAnd', [present, run('GreaterEqual', [keys, least])]);
    return run('SelectV2', [isKept, take(shaped(logits, logits.size), entries), ABSENT]);
  },

  shares: (logits) => run('SelectV2', [run('Equal', [logits, ABSENT]), 0, run('Softmax', [logits])]),

  pool: (places, weights, values) => sumOut(run('Mul', [valuesOf(places, values), overElements(weights)]), 1),

  alignments: (places, dy, values) => sumOut(run('Mul', [valuesOf(places, values), overPlaces(dy)]), 2),

  sumByEntry(places, weights, dy) {
    const terms = dy ? run('Mul', [overElements(weights), overPlaces(dy)]) : overElements(weights);
    return sumInto(terms, entriesOf(places), entryCount(places));
  },

  sumWhereActive(places, weights, queries, keys) {
    const terms = run('Mul', [asFloat(run('Greater', [hiddenOf(places, queries, keys), 0])), overElements(weights)]);
    return [sumOut(terms, 1), sumInto(terms, entriesOf(places), entryCount(places))];
  },
};
