// Puts the signals of some pairs side by side, as the combiner's input.
import * as tf from '@tensorflow/tfjs-core';
import { floats, joined, select } from '../../arrays';
import { ops } from '../../engine/backends';
import { pick } from '../../engine/operations/contract';
import { readJoined } from '../../engine/scope';
import { NOTHING, type Omission } from '../probe';
import type { Features, Question } from './features';
import type { Person } from './signal';
import { BANDS } from './spectral';

/** Few enough that their features stay in cache. */
const PAIRS_AT_ONCE = 2048;

/** What is the same for all of one question's pairs: its columns, its vector, and 0 for each column that is switched off. */
type Asker = Record<'columns' | 'vector' | 'mask', Float32Array>;

/** Gives the features of some questions' pairs in order, or what `change` makes of them. */
export interface Reader {
  read(questions: Question[], change?: (features: tf.Tensor2D) => tf.Tensor2D): Promise<Float32Array>;
  dispose(this: void): void;
}

/** The host works out the columns of pairs, and the backend joins them with the rest. */
export function readerOf(signals: Features): Reader {
  const { columns, ofItem, ofPerson, embedding } = signals;
  const [{ dim, placeOf }, { items: count }, width] = [embedding, signals.evidence.view, columns.length];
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
      const person = signals.person(user, omission);
      const [asker, fills] = [askerOf(person, omission), signals.ofPairs.map((signal) => signal.of(person))];
      for (let first = 0; first < items.length;) {
        const part = items.subarray(first, (first += PAIRS_AT_ONCE - filled));
        for (let i = 0, at = filled * pairWidth; i < fills.length; at += signals.ofPairs[i++].columns.length)
          fills[i](part, ofPairs, at, pairWidth);
        chosen.set(part, filled);
        askerOfPair.fill(askers.push(asker) - 1, filled, (filled += part.length));
        if (filled === PAIRS_AT_ONCE) flush();
      }
    }
    if (filled > 0) flush();
    return readJoined(slices);
  };
  return { read, dispose: () => tf.dispose(held) };
}
