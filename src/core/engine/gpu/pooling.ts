// Attention on a GPU. Each query has a row of places, as wide as the longest segment, so the host never lists the pairs.
import * as tf from '@tensorflow/tfjs-core';
import { extent, ints, select } from '../../arrays';
import { pick, picked, type Attention, type NearestPooling, type Operations } from '../operations/contract';
import { unpick } from '../operations/gradients';
import { differentiable, zeros, type Kernels, type Matrix } from '../operations/kernels';

/** The logit of a place that takes no part. */
export const ABSENT = -1e30;

export interface Places {
  /** Where each segment's entries start, and each query's segment. */
  offsets: Int32Array;
  segmentOf: Int32Array;
  /** Each query's first entry, and how many it has. */
  firsts: Int32Array;
  lengths: Int32Array;
  longest: number;
  /** Each entry's row of the values, if not its own. */
  columns?: Int32Array;
}

/** Logits, weights and their gradients are [queries, longest]. */
export interface PoolingKernels {
  /** vector · relu(key + query) */
  attentionLogits: (places: Places, queries: Matrix, keys: Matrix, vector: Matrix) => Matrix;
  /** The logits of the neighbours that are kept. */
  nearestLogits: (places: Places, pooling: NearestPooling) => Matrix;
  /** The softmax of each row, in which an absent place gets nothing. */
  shares: (logits: Matrix) => Matrix;
  /** For each query: Σ weight · value. */
  pool: (places: Places, weights: Matrix, values: Matrix) => Matrix;
  /** For each place: its query's row of `dy` · its value. */
  alignments: (places: Places, dy: Matrix, values: Matrix) => Matrix;
  /** For each entry, over the queries of its segment: Σ weight · the query's row of `dy`, or Σ weight. */
  sumByEntry: (places: Places, weights: Matrix, dy?: Matrix) => Matrix;
  /** Σ weight where key + query is positive, for each element of each query, and of each key. */
  sumWhereActive: (places: Places, weights: Matrix, queries: Matrix, keys: Matrix) => [Matrix, Matrix];
}

function placesOf(offsets: Int32Array, segmentOf: Int32Array, columns?: Int32Array): Places {
  const lengths = ints(segmentOf.length, (query) => offsets[segmentOf[query] + 1] - offsets[segmentOf[query]]);
  const longest = Math.max(extent(lengths)[1], 0);
  return { offsets, segmentOf, firsts: select(offsets, segmentOf), lengths, longest, columns };
}

export function poolingOver(kernels: Kernels & PoolingKernels): Pick<Operations, 'attend' | 'poolNearest'> {
  const { gather, multiplyRows, sumRows, sumByEntry } = kernels;
  const pooled = (places: Places, logits: Matrix, values: Matrix): [y: Matrix, weights: Matrix] => {
    const weights = kernels.shares(logits);
    return [kernels.pool(places, weights, values), weights];
  };
  const logitGradient = (places: Places, dy: Matrix, values: Matrix, weights: Matrix): Matrix =>
    kernels.softmaxGradient(kernels.alignments(places, dy, values), weights);

  function attend({ queries: rows, keys, values, vector, offsets, segmentOf }: Attention): Matrix {
    const [asked, places] = [picked(rows), placesOf(offsets, segmentOf)];
    const inputs = [asked.source, keys, values, vector];
    if (places.longest === 0) return zeros(inputs, [segmentOf.length, values.shape[1]]);

    const forward = (): [Matrix, Matrix, Matrix] => {
      const queries = gather(asked);
      return [...pooled(places, kernels.attentionLogits(places, queries, keys, vector), values), queries];
    };
    const backward = (dy: Matrix, saved: Matrix[], _: Matrix, weights: Matrix, queries: Matrix): Matrix[] => {
      const [, keys, values, vector] = saved;
      const [byQuery, byKey] = kernels.sumWhereActive(
        places,
        logitGradient(places, dy, values, weights),
        queries,
        keys,
      );
      const across = tf.reshape<tf.Rank.R2>(vector, [1, -1]);
      // relu(key + query) is key + query where that is positive.
      const parts = [multiplyRows(pick(byQuery), pick(queries)), multiplyRows(pick(byKey), pick(keys))].map(sumRows);
      return [
        unpick(kernels, tf.mul(byQuery, across), asked),
        tf.mul(byKey, across),
        sumByEntry(places, weights, dy),
        tf.reshape(tf.addN(parts), vector.shape),
      ];
    };
    return differentiable(inputs, forward, backward);
  }

  function poolNearest(pooling: NearestPooling): Matrix {
    const { values, logits, neighbours, segmentOf } = pooling;
    const places = placesOf(neighbours.offsets, segmentOf, neighbours.columns);
    if (places.longest === 0) return zeros([values, logits], [segmentOf.length, values.shape[1]]);
    return differentiable(
      [values, logits],
      () => pooled(places, kernels.nearestLogits(places, pooling), values),
      (dy, [saved], _, weights) => [
        kernels.scatter(saved.shape[0], neighbours.columns, pick(sumByEntry(places, weights, dy))),
        sumByEntry(places, logitGradient(places, dy, saved, weights)),
      ],
    );
  }

  return { attend, poolNearest };
}
