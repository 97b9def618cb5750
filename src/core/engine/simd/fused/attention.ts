import { tally } from '../../../arrays';
import { offsetsOf } from '../../../graph/sparse';
import { picked, type Attention } from '../../operations/contract';
import { unpick } from '../../operations/gradients';
import { differentiable, type Matrix } from '../../operations/kernels';
import { simd } from '../backend';
import { blank, grainFor, scatter, sumRows, transposed } from './primitives';

export function attend({ queries: queryRows, keys, values, vector, offsets, segmentOf }: Attention): Matrix {
  const queries = picked(queryRows);
  const [count, segments, width] = [segmentOf.length, offsets.length - 1, keys.shape[1]];
  let longest = 1;
  for (let segment = segmentOf[0]; segment <= segmentOf[count - 1]; segment++) {
    longest = Math.max(longest, offsets[segment + 1] - offsets[segment]);
  }

  const forward = (): [Matrix, Matrix] => {
    const [y, weights] = [blank(count, width), blank(count, longest)];
    const operands = [queries.source, queries.index, keys, values, vector, width, offsets] as const;
    simd().launch('attend', count, grainFor(count, width * longest), y, weights, longest, ...operands, segmentOf);
    return [y, weights];
  };

  const backward = (dy: Matrix, saved: Matrix[], y: Matrix, weights: Matrix): Matrix[] => {
    const [dQueries, dVectors] = [blank(count, width), blank(segments, width)];
    const [dKeys, dValues] = [blank(...keys.shape), blank(...keys.shape)];
    const results = [dQueries, dKeys, dValues, dVectors, dy, y, weights, longest] as const;
    const operands = [saved[0], queries.index, saved[1], saved[2], saved[3], width, offsets] as const;
    const grain = grainFor(segments, (width * longest * count) / segments);
    simd().launch('attendGradient', segments, grain, ...results, ...operands, offsetsOf(tally(segmentOf, segments)));
    return [unpick({ scatter }, dQueries, queries), dKeys, dValues, transposed(sumRows(dVectors))];
  };

  return differentiable([queries.source, keys, values, vector], forward, backward);
}
