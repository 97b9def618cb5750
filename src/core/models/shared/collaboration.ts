import type { Tensor2D } from '@tensorflow/tfjs-core';
import { ops } from '../../engine/backends';
import { Dense, Perceptron } from '../../engine/layers';
import type { Rows } from '../../engine/operations/contract';
import type { Parameters } from '../../engine/parameters';
import { plus } from './math';

export const COLLABORATION_CHOICE =
  'The MLP is 3 dim → dim → dim/2 → 1. A linear term on h ∘ q, started at the dot product, is added to it.';

/** MLP([h; q; h ∘ q]). What depends on one side alone can be projected there, once. */
export class Collaboration {
  private readonly tower: Perceptron<'user' | 'item' | 'product'>;
  private readonly direct: Dense<'product'>;

  constructor(parameters: Parameters, dim: number) {
    this.tower = new Perceptron(parameters, 'tower', { user: dim, item: dim, product: dim }, [dim, dim >> 1, 1]);
    this.direct = new Dense(parameters, 'direct', { product: dim }, 1, { bias: false, start: () => 1 });
  }

  side(name: 'user' | 'item', own: Tensor2D): Record<'own' | 'tower', Tensor2D> {
    return { own, tower: this.tower.first.project({ [name]: own }) };
  }

  score(user: Record<'own' | 'tower', Rows>, item: Record<'own' | 'tower', Rows>): Tensor2D {
    const product = ops.multiply(user.own, item.own);
    return plus(this.tower.apply({ product }, user.tower, item.tower), this.direct.apply({ product }));
  }
}
