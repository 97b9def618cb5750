import * as tf from '@tensorflow/tfjs-core';
import { ints, range, select } from '../../arrays';
import { ops } from '../../engine/backends';
import { fromRows, type Sparse } from '../../graph/sparse';
import type { ModelContext, Scorer } from '../contract';
import { dotScore, rowsOf, type Rough, type Side } from './equations';
import { meanRow, whole } from './math';
import type { Offset } from './offsets';
import { scorePairs } from './pair-scores';
import { Pass } from './pass';

const IDS_AT_ONCE = 4096;
const PAIRS_AT_ONCE = 8192;

/** A side for all ids, a slice at a time, so that only its result is ever whole in memory. */
function wholeSide(count: number, sideOf: (ids: Int32Array) => Side): Side {
  return tf.tidy(() => {
    const slices = Array.from({ length: Math.ceil(count / IDS_AT_ONCE) }, (_, slice) =>
      tf.tidy(() => sideOf(ints(Math.min(IDS_AT_ONCE, count - slice * IDS_AT_ONCE), (i) => slice * IDS_AT_ONCE + i))),
    );
    return Object.fromEntries(
      Object.keys(slices[0]).map((name) => [name, tf.concat(slices.map((slice) => slice[name]))]),
    );
  });
}

/** A zero vector, as of a user without rows or links, would tie all items. It becomes the mean user's. */
function withColdUsers(vectors: tf.Tensor2D): tf.Tensor2D {
  const isZero = tf.cast(tf.equal<tf.Tensor2D>(ops.dot(vectors, vectors), 0), 'float32');
  return ops.affine({ products: [[isZero, meanRow(vectors)]], addends: [vectors] });
}

function exactScorer(
  { view, task }: ModelContext,
  network: Rough['network'],
): Required<Pick<Scorer, 'score' | 'dispose'>> & Scorer {
  let equations!: ReturnType<typeof network>;
  const { user, item } = tf.tidy(() => {
    equations = network(new Pass());
    const side = wholeSide(view.users, (ids) => equations.users(ids));
    const isDot = task === 'ranking' && !equations.score;
    return {
      user: isDot ? { ...side, vector: withColdUsers(side.vector) } : side,
      item: wholeSide(view.items, (ids) => equations.items(ids)),
    };
  });
  const dispose = (): void => tf.dispose([user, item]);

  const score = (users: Int32Array, candidates: Sparse): Promise<Float32Array> => {
    const slice = (rows: Int32Array, items: Int32Array): tf.Tensor2D => {
      const ids = select(users, rows);
      const scores = (equations.score ?? dotScore)({
        user: rowsOf(user, ids),
        item: rowsOf(item, items),
        users: ids,
        items,
      });
      return equations.predict?.(scores) ?? scores;
    };
    return scorePairs(candidates, slice, PAIRS_AT_ONCE);
  };
  // A user's own bias changes no order.
  const products = (users: Int32Array): tf.Tensor2D => {
    const scores = ops.crossDot(whole(rowsOf(user, users).vector), item.vector);
    return item.bias ? ops.affine({ addends: [scores], bias: tf.reshape(item.bias, [1, -1]) }) : scores;
  };
  return {
    score,
    dispose,
    scoreAll: equations.score ? undefined : (users) => Promise.resolve(tf.tidy(() => products(users))),
  };
}

export function networkScorer(
  context: ModelContext,
  network: Rough['network'],
  offset?: Offset,
  rough?: Rough,
): Scorer {
  const { view } = context;
  const exact = exactScorer(context, network);
  const scorer: Scorer = {
    ...exact,
    async score(users, candidates) {
      const scores = await exact.score(users, candidates);
      return offset?.addTo(scores, users, candidates) ?? scores;
    },
  };
  if (!rough || rough.shortlist >= view.items) return scorer;

  // Validation never ranks all items, so the rough sides wait until they are needed.
  let sketch: Scorer | undefined;
  const everything = range(view.items);
  return {
    ...scorer,
    shortlist: rough.shortlist,
    async scoreAll(users) {
      sketch ??= exactScorer(context, rough.network);
      if (sketch.scoreAll) return sketch.scoreAll(users);
      return tf.tensor2d(
        await sketch.score(
          users,
          fromRows(users.length, () => everything),
        ),
        [users.length, view.items],
      );
    },
    dispose() {
      exact.dispose();
      sketch?.dispose?.();
    },
  };
}
