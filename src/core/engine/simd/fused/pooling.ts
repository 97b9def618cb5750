import { rowCount } from '../../../graph/sparse';
import { GUMBEL, pick, type NearestPooling } from '../../operations/contract';
import { differentiable, type Matrix } from '../../operations/kernels';
import { simd } from '../backend';
import { blank, grainFor } from './primitives';
import { dotRows } from './rows';

export function poolNearest(pooling: NearestPooling): Matrix {
  const { queries, values, logits, neighbours, segmentOf, quotas, squared, seed } = pooling;
  const { offsets, columns } = neighbours;
  const [count, [rows, width]] = [segmentOf.length, values.shape];
  let longest = 4;
  for (let segment = 0; segment < rowCount(neighbours); segment++) {
    longest = Math.max(longest, 4 * Math.ceil((offsets[segment + 1] - offsets[segment]) / 4));
  }

  const forward = (): [Matrix, Matrix] => {
    const [y, weights, keys] = [blank(count, width), blank(count, longest), blank(count, longest)];
    const operands = [queries, values, width, logits, offsets, columns, segmentOf, quotas] as const;
    const draw = [Number(squared), seed === undefined ? 0 : GUMBEL, seed] as const;
    simd().launch(
      'poolNearest',
      count,
      grainFor(count, width * longest),
      y,
      weights,
      keys,
      longest,
      ...operands,
      ...draw,
    );
    return [y, weights];
  };

  const backward = (dy: Matrix, saved: Matrix[], y: Matrix, weights: Matrix): Matrix[] => {
    const [dValues, dLogits] = [blank(rows, width), blank(columns.length, 1)];
    const results = [dValues, dLogits, dy, dotRows(pick(dy), pick(y)), count, weights, longest] as const;
    const operands = [saved[0], width, columns.length, offsets, columns, segmentOf] as const;
    simd().launch('poolNearestGradient', rows, Math.ceil(rows / simd().pool.threads) || 1, ...results, ...operands);
    return [dValues, dLogits];
  };

  return differentiable([values, logits], forward, backward);
}
