// All of Blend's signals side by side, as the combiner's input.
import * as tf from '@tensorflow/tfjs-core';
import { floats, groupByKey, ints, joined, select } from '../../arrays';
import { ops } from '../../engine/backends';
import { pick } from '../../engine/operations/contract';
import { entryRows, rowLength, rowOf, transpose, type Sparse } from '../../graph/sparse';
import type { Derive } from '../contract';
import { NOTHING, omits, type Omission } from '../probe';
import { readSlices } from '../shared/pair-scores';
import { affinity } from './affinity';
import { peers } from './peers';
import { periodsOf, recency } from './recency';
import { named, shrunkMean, type Column, type Evidence, type Person, type Signal } from './signal';
import { BANDS, spectral, type Spectral } from './spectral';
import { standing } from './standing';

/** Few enough that their features stay in cache. */
const PAIRS_AT_ONCE = 2048;

export interface Question {
  user: number;
  items: Int32Array;
  omission?: Omission;
}

/** What is the same for all of one question's pairs: its columns, its vector, and 0 for each column that is switched off. */
type Asker = Record<'columns' | 'vector' | 'mask', Float32Array>;

/** Gives the features of some questions' pairs in order, or what `change` makes of them. */
export interface Reader {
  read(questions: Question[], change?: (features: tf.Tensor2D) => tf.Tensor2D): Promise<Float32Array>;
  dispose(this: void): void;
}

export class Features {
  /** Those of pairs, of items, of users, and the embedding's. */
  readonly columns: Column[];
  /** In the rating task, the combiner's score is in this unit. */
  readonly unit: number;
  private readonly followers: Sparse;
  private readonly ofPairs;
  private readonly ofPerson;
  private readonly ofItem;

  static async of(evidence: Evidence, dim: number, derive: Derive): Promise<Features> {
    const plain = [standing, recency, affinity, peers].flatMap((signals) => signals(evidence));
    return new Features(evidence, plain, await spectral(evidence, dim, derive));
  }

  private constructor(
    private readonly evidence: Evidence,
    signals: Signal[],
    private readonly embedding: Spectral,
  ) {
    const [ofItem, ofPerson] = [
      signals.filter((each) => 'ofItem' in each),
      signals.filter((each) => 'ofPerson' in each),
    ];
    this.ofPairs = signals.filter((each) => 'of' in each);
    this.ofItem = ofItem.flatMap((each) => each.ofItem);
    this.ofPerson = ofPerson.flatMap((each) => each.ofPerson);
    const plain = [...this.ofPairs, ...ofItem, ...ofPerson].flatMap(({ columns }) => columns);
    this.columns = [...plain, ...named('embedding', BANDS.length)];
    this.unit = evidence.opinions?.unit ?? 1;
    this.followers = transpose(evidence.view.trust, evidence.view.users);
  }

  /** Items with at most one training row have the same signals if that row and their content are alike. */
  standIns(): Int32Array {
    const { history, raters, content, items, times, ratings } = this.evidence.view;
    const [users, periods] = [entryRows(history.offsets), times && periodsOf(times)];
    const rowOfItem = new Int32Array(items).fill(-1);
    history.columns.forEach((item, row) => (rowOfItem[item] = row));
    const { groupOf, firsts } = groupByKey(items, (item) => {
      const row = rowOfItem[item];
      return raters[item] > 1 ? item : [users[row], periods?.[row], ratings?.[row], ...rowOf(content, item)].join();
    });
    return select(firsts, groupOf);
  }

  person(user: number, omission: Omission = NOTHING): Person {
    const { view, opinions } = this.evidence;
    const { history, trust } = view;
    const rows = ints(rowLength(history, user), (i) => history.offsets[user] + i).filter(
      (row) => !omits(omission, 'items', history.columns[row]),
    );
    const [trusted, followers] = [trust, this.followers].map((links) =>
      rowOf(links, user).filter((friend) => !omits(omission, 'friends', friend)),
    );
    const bias = opinions ? shrunkMean(rows.length, (i) => opinions.leanings[rows[i]], opinions.userL2) : 0;
    const residuals = opinions && floats(rows.length, (i) => opinions.leanings[rows[i]] - bias);
    return { user, rows, items: select(history.columns, rows), trusted, followers, bias, residuals };
  }

  /** In the rating task: what the biases predict. */
  baseOf({ user, items, omission }: Question): Float32Array {
    const { level, unit, ofItem } = this.evidence.opinions!;
    const bias = omission?.habits ? 0 : this.person(user, omission).bias;
    return floats(items.length, (i) => level + unit * (bias + ofItem[items[i]]));
  }

  /** The host works out the columns of pairs, and the backend joins them with the rest. */
  reader(): Reader {
    const { columns, ofItem, ofPerson, embedding } = this;
    const [{ dim, placeOf }, { items: count }, width] = [embedding, this.evidence.view, columns.length];
    const [firstOfPerson, firstBand] = [width - BANDS.length - ofPerson.length, width - BANDS.length];
    const pairWidth = firstOfPerson - ofItem.length;
    /** Puts `size` columns in their place among all. */
    const placing = (first: number, size: number, scale = 1): tf.Tensor2D =>
      tf.tensor2d(
        floats(size * width, (i) => scale * Number(i % width === first + Math.floor(i / width))),
        [size, width],
      );
    const itemColumns = new Float32Array(count * width);
    ofItem.forEach((valueOf, j) => {
      for (let item = 0; item < count; item++) itemColumns[item * width + pairWidth + j] = valueOf(item);
    });
    const held = {
      items: tf.tensor2d(itemColumns, [count, width]),
      vectors: tf.tensor2d(embedding.vectors, [embedding.vectors.length / dim, dim]),
      bands: tf.tensor2d(embedding.bands, [dim, BANDS.length]),
      fromPairs: placing(0, pairWidth),
      fromBands: placing(firstBand, BANDS.length, 3),
    };

    const askerOf = (person: Person, omission: Omission): Asker => {
      const asker = {
        columns: floats(width, (j) => (j >= firstOfPerson && j < firstBand ? ofPerson[j - firstOfPerson](person) : 0)),
        vector: new Float32Array(dim),
        mask: Float32Array.from(columns, (name) => Number(name === 'item' || !omission[name])),
      };
      embedding.fill(person, asker.vector);
      return asker;
    };
    const join = (ofPairs: Float32Array, items: Int32Array, askers: Asker[], askerOfPair: Int32Array): tf.Tensor2D => {
      const rows = (part: keyof Asker): ReturnType<typeof pick> =>
        pick(
          tf.tensor2d(joined(...askers.map((asker) => asker[part])), [askers.length, askers[0][part].length]),
          askerOfPair,
        );
      const product = ops.multiply(rows('vector'), pick(held.vectors, select(placeOf, items)));
      const all = ops.affine({
        products: [
          [tf.tensor2d(ofPairs, [items.length, pairWidth]), held.fromPairs],
          [ops.affine({ products: [[product, held.bands]], activation: 'tanh' }), held.fromBands],
        ],
        addends: [pick(held.items, items), rows('columns')],
      });
      return askers.some(({ mask }) => mask.includes(0)) ? ops.multiply(all, rows('mask')) : all;
    };

    const read: Reader['read'] = (questions, change = (features) => features) => {
      const ofPairs = new Float32Array(PAIRS_AT_ONCE * pairWidth);
      const [chosen, askerOfPair] = [new Int32Array(PAIRS_AT_ONCE), new Int32Array(PAIRS_AT_ONCE)];
      const [slices, askers] = [[] as tf.Tensor2D[], [] as Asker[]];
      let filled = 0;
      const flush = (): void => {
        const pairs = ofPairs.subarray(0, filled * pairWidth);
        const [items, index] = [chosen.subarray(0, filled), askerOfPair.subarray(0, filled)];
        slices.push(tf.tidy(() => change(join(pairs, items, askers.splice(0), index))));
        pairs.fill((filled = 0));
      };
      for (const { user, items, omission = NOTHING } of questions.filter((each) => each.items.length > 0)) {
        const person = this.person(user, omission);
        const [asker, fills] = [askerOf(person, omission), this.ofPairs.map((signal) => signal.of(person))];
        for (let first = 0; first < items.length;) {
          const part = items.subarray(first, (first += PAIRS_AT_ONCE - filled));
          for (let i = 0, at = filled * pairWidth; i < fills.length; at += this.ofPairs[i++].columns.length)
            fills[i](part, ofPairs, at, pairWidth);
          chosen.set(part, filled);
          askerOfPair.fill(askers.push(asker) - 1, filled, (filled += part.length));
          if (filled === PAIRS_AT_ONCE) flush();
        }
      }
      if (filled > 0) flush();
      return readSlices(slices);
    };
    return { read, dispose: () => tf.dispose(held) };
  }
}
