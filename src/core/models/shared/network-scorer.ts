import * as tf from '@tensorflow/tfjs-core';
import { ints, range, select } from '../../arrays';
import { activeBackend, ops } from '../../engine/backends';
import { retained } from '../../engine/scope';
import type { Sparse } from '../../graph/sparse';
import type { ModelContext, Scorer } from '../contract';
import type { Omission, Probe } from '../probe';
import { dotScore, rowsOf, type Rough, type Side } from './equations';
import { meanRow, whole } from './math';
import type { Offset } from './offsets';
import { scoreEach, scorePairs } from './pair-scores';
import { Pass, type Memory } from './pass';

const IDS_AT_ONCE = 4096;
const ITEMS_AT_ONCE = 128;
/** More than for other scorers, since the pairs of a slice share the work on their users and items. */
const pairsAtOnce = (): number => 4 * activeBackend().pairsAtOnce;

type Equations = ReturnType<Rough['network']>;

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
function withColdUsers(side: Side, mean?: tf.Tensor2D): Side {
  if (!mean) return side;
  const isZero = tf.cast(tf.equal<tf.Tensor2D>(ops.dot(side.vector, side.vector), 0), 'float32');
  return { ...side, vector: ops.affine({ products: [[isZero, mean]], addends: [side.vector] }) };
}

/** Holds both sides of a network, for all users and all items. */
class Sides {
  private readonly user: Side;
  private readonly item: Side;
  private readonly meanUser?: tf.Tensor2D;
  private equations!: Equations;

  constructor(
    private readonly context: ModelContext,
    private readonly network: Rough['network'],
    private readonly memory: Memory,
  ) {
    const { view, task } = context;
    ({
      user: this.user,
      item: this.item,
      mean: this.meanUser,
    } = tf.tidy(() => {
      const equations = (this.equations = network(new Pass({ memory })));
      const side = wholeSide(view.users, (ids) => equations.users(ids));
      const mean = task === 'ranking' && !equations.score ? meanRow(side.vector) : undefined;
      return { user: withColdUsers(side, mean), item: wholeSide(view.items, (ids) => equations.items(ids)), mean };
    }));
  }

  get isDot(): boolean {
    return !this.equations.score;
  }

  score(users: Int32Array, candidates: Sparse): Promise<Float32Array> {
    const slice = (rows: Int32Array, items: Int32Array): tf.Tensor2D => {
      const ids = select(users, rows);
      return this.pairs(this.equations, {
        user: rowsOf(this.user, ids),
        item: rowsOf(this.item, items),
        users: ids,
        items,
      });
    };
    return scorePairs(candidates, slice, pairsAtOnce());
  }

  /** A user's own bias changes no order. */
  products(users: Int32Array): tf.Tensor2D {
    return tf.tidy(() => {
      const scores = ops.crossDot(whole(rowsOf(this.user, users).vector), this.item.vector);
      return this.item.bias ? ops.affine({ addends: [scores], bias: tf.reshape(this.item.bias, [1, -1]) }) : scores;
    });
  }

  /** Runs the network anew for one user. */
  scoreWithout(user: number, omission: Omission, items: Int32Array): { pass: Pass; scores: Promise<Float32Array> } {
    const pass = new Pass({ memory: this.memory, edit: { user, omission, view: this.context.view } });
    const { value: sides, dispose } = retained(() => {
      const equations = this.network(pass);
      const own = withColdUsers(equations.users(Int32Array.of(user)), this.meanUser);
      // What is propagated over the whole graph changes the items too.
      return { equations, own, item: pass.hasEditedGraph ? equations.items(items) : undefined };
    });
    const slice = (rows: Int32Array, places: Int32Array): tf.Tensor2D => {
      const ids = select(items, places);
      const item = sides.item ? rowsOf(sides.item, places) : rowsOf(this.item, ids);
      return this.pairs(sides.equations, {
        user: rowsOf(sides.own, rows),
        item,
        users: ids.map(() => user),
        items: ids,
      });
    };
    const candidates = { offsets: Int32Array.of(0, items.length), columns: range(items.length) };
    return { pass, scores: scorePairs(candidates, slice, this.isDot ? 2 ** 17 : pairsAtOnce()).finally(dispose) };
  }

  dispose(): void {
    tf.dispose([this.user, this.item, this.meanUser]);
  }

  private pairs(equations: Equations, pairs: Parameters<typeof dotScore>[0]): tf.Tensor2D {
    const scores = (equations.score ?? dotScore)(pairs);
    return equations.predict?.(scores) ?? scores;
  }
}

export function networkScorer(
  context: ModelContext,
  network: Rough['network'],
  { offset, rough, inspect }: { offset?: Offset; rough?: Rough; inspect?: (memory: Memory) => Partial<Probe> },
): Scorer {
  const { view } = context;
  const memory: Memory = new Map();
  const exact = new Sides(context, network, memory);
  // Only recommendations need the rough sides.
  let built: Sides | undefined;
  const sketch = (): Sides => (built ??= new Sides(context, rough!.network, memory));
  const shortlist = rough && rough.shortlist < view.items ? rough.shortlist : undefined;

  const scoreWithout = async (
    sides: Sides,
    user: number,
    omission: Omission,
    items: Int32Array,
  ): Promise<Float32Array> => {
    const scores = await sides.scoreWithout(user, omission, items).scores;
    return (
      offset?.addTo(scores, Int32Array.of(user), { offsets: Int32Array.of(0, items.length), columns: items }) ?? scores
    );
  };
  const probe: Probe = {
    async reads(user, omission) {
      const { pass, scores } = exact.scoreWithout(user, omission, Int32Array.of(0));
      await scores;
      return { friends: [...pass.read.friends], items: [...pass.read.items] };
    },
    async score(user, omissions, items) {
      const rows: Float32Array[] = [];
      for (const omission of omissions) rows.push(await scoreWithout(exact, user, omission, items));
      return rows;
    },
    rough: shortlist ? (user, omission) => scoreWithout(sketch(), user, omission, range(view.items)) : undefined,
    ...inspect?.(memory),
  };

  const scoreAll = (sides: Sides, users: Int32Array): Promise<tf.Tensor2D> =>
    sides.isDot ? Promise.resolve(sides.products(users)) : scoreEach(sides, users, range(view.items));
  return {
    probe,
    shortlist,
    itemsAtOnce: ITEMS_AT_ONCE,
    async score(users, candidates) {
      const scores = await exact.score(users, candidates);
      return offset?.addTo(scores, users, candidates) ?? scores;
    },
    scoreAll: shortlist || exact.isDot ? (users) => scoreAll(shortlist ? sketch() : exact, users) : undefined,
    dispose() {
      exact.dispose();
      built?.dispose();
      tf.dispose([...memory.values()]);
    },
  };
}
