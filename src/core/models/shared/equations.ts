// How a model states its equations. `networkModel` does the rest.
import type * as tf from '@tensorflow/tfjs-core';
import { ops } from '../../engine/backends';
import { pick, type Picked } from '../../engine/operations/contract';
import { plus } from './math';
import type { Pass } from './pass';
import type { Batch } from './trainer';

/** Named matrices, each with a row for every user or item asked for. */
export type Side = Record<string, tf.Tensor2D>;

/** Each pair's rows of the two sides, and its ids. */
export interface Pairs<User extends Side = Side, Item extends Side = Side> {
  user: Record<keyof User, Picked>;
  item: Record<keyof Item, Picked>;
  users: Int32Array;
  items: Int32Array;
}

export interface Equations<User extends Side = Side, Item extends Side = Side> {
  /** What depends on a user alone, or on an item alone. The ids are distinct. */
  users(ids: Int32Array): User;
  items(ids: Int32Array): Item;
  /**
   * By default the dot product of the sides' `vector`, plus their `bias` if they have one. In evaluation, the pass's other
   * tensors are gone by the time it is called.
   */
  score?(this: void, pairs: Pairs<User, Item>): tf.Tensor2D;
  /** In training: a sum over the pairs and over this step's share of other terms. It is divided by the batch's rows. */
  penalty(pairs: Pairs<User, Item>): tf.Scalar;
  loss?(usual: () => tf.Scalar, scores: tf.Tensor2D, batch: Batch): tf.Scalar;
  /** From scores to ratings, where those differ. */
  predict?(scores: tf.Tensor2D): tf.Tensor2D;
}

/** Gives the equations for one pass. Work on the whole graph goes before them. */
export type Network<User extends Side = Side, Item extends Side = Side> = (pass: Pass) => Equations<User, Item>;

/** A cheaper network with the same weights, which picks the shortlist for a user's recommendations. */
export interface Rough {
  network: (pass: Pass) => Omit<Equations, 'penalty'>;
  shortlist: number;
}

export function dotScore({ user, item }: Pairs): tf.Tensor2D {
  const biases = [user, item].flatMap(({ bias }) => bias ?? []);
  const product = ops.dot(user.vector, item.vector);
  return biases.length > 0 ? plus(product, ...biases) : product;
}

export function rowsOf(side: Side, index: Int32Array): Record<string, Picked> {
  return Object.fromEntries(Object.entries(side).map(([name, matrix]) => [name, pick(matrix, index)]));
}
