// What all of Blend's signals have in common.
import type { TrainingView } from '../../data/split';
import type { Sparse } from '../../graph/sparse';
import type { SignalName } from '../probe';
import type { Opinions } from './opinions';

/** The rows that signals are measured on. */
export interface Evidence {
  view: TrainingView;
  /** In the rating task. */
  opinions?: Opinions;
}

/** A user, or in a what-if what is left of one. */
export interface Person {
  user: number;
  /** Oldest first. */
  rows: Int32Array;
  items: Int32Array;
  trusted: Int32Array;
  followers: Int32Array;
  /** In the rating task: their bias, and how far each of their ratings lies from both biases. */
  bias: number;
  residuals?: Float32Array;
}

/** Writes a signal's columns for each item into a row of zeros. The first is at `at`, and rows are `stride` apart. */
export type Fill = (items: Int32Array, features: Float32Array, at: number, stride: number) => void;

/** What a column counts towards in an explanation. Zero stands for no evidence. */
export type Column = SignalName | 'item';

/** Columns that depend on the pair. */
export interface PairSignal {
  columns: Column[];
  /** Valid until it is called again. */
  of(person: Person): Fill;
}

/** Those that depend on one side alone are worked out once for it. */
export type Signal =
  | PairSignal
  | { columns: Column[]; ofItem: ((item: number) => number)[] }
  | { columns: Column[]; ofPerson: ((person: Person) => number)[] };

export const named = (name: Column, count: number): Column[] => Array.from({ length: count }, () => name);

export function ofItems(name: Column, ofItem: ((item: number) => number)[]): Signal {
  return { columns: named(name, ofItem.length), ofItem };
}

export function ofPeople(name: Column, ofPerson: ((person: Person) => number)[]): Signal {
  return { columns: named(name, ofPerson.length), ofPerson };
}

/** Columns that one pass over an item's keys adds up. */
const TOGETHER = 3;

/** For `throughKeys`, which reads a little past a row's end. */
export const keyTable = (keys: number, width: number): Float32Array => new Float32Array(keys * width + TOGETHER);

/** It runs for every pair, and taking arrays as arguments is faster than closing over them. */
function sumKeys(
  keys: Sparse,
  table: Float32Array,
  width: number,
  items: Int32Array,
  features: Float32Array,
  at: number,
  stride: number,
): void {
  const { offsets, columns, weights } = keys as Required<Sparse>;
  for (let i = 0; i < items.length; i++, at += stride) {
    const first = offsets[items[i]];
    const end = offsets[items[i] + 1];
    for (let j = 0; j < width; j += TOGETHER) {
      let a = 0;
      let b = 0;
      let c = 0;
      for (let entry = first; entry < end; entry++) {
        const from = columns[entry] * width + j;
        a += weights[entry] * table[from];
        b += weights[entry] * table[from + 1];
        c += weights[entry] * table[from + 2];
      }
      features[at + j] = a;
      if (j + 1 < width) features[at + j + 1] = b;
      if (j + 2 < width) features[at + j + 2] = c;
    }
  }
}

/** For each item, the weighted sum of its keys' rows in `table`. */
export const throughKeys = (keys: Sparse, table: Float32Array, width: number): Fill =>
  sumKeys.bind(null, keys, table, width);

/** A count on a scale that suits a network's input. */
export const logCount = (count: number): number => Math.log(1 + count) / 2;

/** Σ value / (count + shrink) */
export function shrunkMean(count: number, valueAt: (i: number) => number, shrink: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += valueAt(i);
  return total / (count + shrink);
}
