// The user and item vectors p and q that the factor models share.
import * as tf from '@tensorflow/tfjs-core';
import type { z } from 'zod';
import { extent, floats, mean } from '../../arrays';
import { ops } from '../../engine/backends';
import type { Embedding } from '../../engine/embedding';
import { rowLengths } from '../../graph/sparse';
import type { ModelContext } from '../contract';
import { dotScore, type Equations, type Pairs } from './equations';
import { times, total, weightedSquares } from './math';
import { real, trainingSettings } from './settings';

/** Rare ids are seldom updated, so whatever noise they start with stays. */
const DEVIATION = 0.01;

export const factorSettings = trainingSettings.extend({
  prior: real(0, [0, 10_000], 'Penalty on each vector once an epoch, which shrinks those of rare users and items most'),
});

export const PRIOR_CHOICE = '`prior` adds a penalty that counts once for each vector, beside `l2` for each row.';
export const CENTRED_CHOICE =
  'p and q start at, and are shrunk towards, two fixed vectors whose product predicts the mean rating. Shrunk towards zero, rare items would get the lowest rating.';

/** Embeddings of users or of items. Those without a training row start at zero. */
export function idTable(
  { view, parameters }: ModelContext,
  name: string,
  side: 'users' | 'items',
  dim: number,
  deviation = DEVIATION,
): Embedding {
  const [counts, draw] = [side === 'users' ? rowLengths(view.history) : view.raters, parameters.normal(deviation)];
  return parameters.embedding(name, [counts.length, dim], (i) => (counts[Math.floor(i / dim)] > 0 ? draw() : 0));
}

/** `own` is what is learned and penalised, and `vector` adds the centre to it. */
type FactorSide = Record<'own' | 'vector', tf.Tensor2D>;

export class Factors {
  readonly p: Embedding;
  readonly q: Embedding;
  private readonly activity: Int32Array;
  private readonly scale?: { least: number; span: number };
  /** The product of the two centres, if there are any. */
  private readonly level?: number;

  /** `centred` scores p·q, and `squashed` maps σ(p·q) to the rating scale. */
  constructor(
    private readonly context: ModelContext,
    private readonly settings: z.output<typeof factorSettings>,
    form: 'plain' | 'centred' | 'squashed',
  ) {
    const { view, task } = context;
    [this.p, this.q] = [idTable(context, 'p', 'users', settings.dim), idTable(context, 'q', 'items', settings.dim)];
    this.activity = rowLengths(view.history);
    if (form !== 'plain') this.level = task === 'rating' ? mean(view.ratings!) : 0;
    if (form === 'squashed' && task === 'rating') {
      const [least, most] = extent(view.ratings!);
      this.scale = { least, span: most - least };
      this.level = most > least ? Math.log((this.level! - least) / (most - this.level!)) : 0;
    }
  }

  users(ids: Int32Array): FactorSide {
    return this.side(this.p.rows(ids), 0);
  }

  items(ids: Int32Array): FactorSide {
    return this.side(this.q.rows(ids), 1);
  }

  penalty({ user, item, users, items }: Pairs<Pick<FactorSide, 'own'>, Pick<FactorSide, 'own'>>): tf.Scalar {
    const { l2, prior } = this.settings;
    const { raters } = this.context.view;
    return total(
      weightedSquares(user.own, users.length, (i) => l2 + (prior && prior / this.activity[users[i]])),
      weightedSquares(item.own, items.length, (i) => l2 + (prior && prior / (raters[items[i]] || 1))),
    );
  }

  /** A whole model, given its social term. */
  equations(socialTerm?: () => tf.Scalar): Equations<FactorSide, FactorSide> {
    const { scale } = this;
    return {
      users: (ids) => this.users(ids),
      items: (ids) => this.items(ids),
      score: scale && ((pairs) => tf.add(times(tf.sigmoid(dotScore(pairs)), scale.span), scale.least)),
      penalty: (pairs) => (socialTerm ? total(this.penalty(pairs), socialTerm()) : this.penalty(pairs)),
    };
  }

  /** The centres (1, level/2) and (level/2, 1) also let each side learn a bias along the other's. */
  private side(own: tf.Tensor2D, unit: 0 | 1): FactorSide {
    const { level } = this;
    if (level === undefined) return { own, vector: own };
    const centre = floats(own.shape[1], (i) => (i > 1 ? 0 : i === unit ? 1 : level / 2));
    return { own, vector: ops.affine({ addends: [own], bias: tf.tensor2d(centre, [1, centre.length]) }) };
  }
}
