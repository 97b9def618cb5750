import { relu, softmaxRow, throughRelu } from './functions';
import { addScaled, at, clear, dot, fma, put, rowAt, total, within } from './lanes';

/** vector · relu(key + query) */
function logit(key: usize, query: usize, vector: usize, bytes: usize): f32 {
  let sum = f32x4.splat(0);
  for (let j: usize = 0; j < bytes; j += 16) {
    const hidden = relu(f32x4.add(v128.load(key + j), v128.load(query + j)));
    sum = f32x4.add(sum, within(f32x4.mul(hidden, v128.load(vector + j)), bytes - j));
  }
  return total(sum);
}

/** A range is of queries. Each keeps its attention in a row of `weights`, `longest` wide. */
export function attend(
  from: usize,
  to: usize,
  y: usize,
  weights: usize,
  longest: usize,
  queries: usize,
  queryIndex: usize,
  keys: usize,
  values: usize,
  vector: usize,
  width: usize,
  offsets: usize,
  segmentOf: usize,
): void {
  const bytes = width << 2;
  for (let row = from; row < to; row++) {
    const first = at(offsets, at(segmentOf, row));
    const members = at(offsets, at(segmentOf, row) + 1) - first;
    const query = rowAt(queries, queryIndex, row, bytes);
    const attention = weights + ((row * longest) << 2);
    for (let i: usize = 0; i < members; i++) {
      store<f32>(attention + (i << 2), inline.always(logit(keys + (first + i) * bytes, query, vector, bytes)));
    }
    if (members) softmaxRow(attention, attention, members << 2);
    for (let j: usize = 0; j < bytes; j += 32) {
      let left = f32x4.splat(0);
      let right = left;
      for (let i: usize = 0, value = values + first * bytes + j; i < members; i++, value += bytes) {
        const weight = v128.load32_splat(attention + (i << 2));
        left = fma(weight, v128.load(value), left);
        right = fma(weight, v128.load(value, 16), right);
      }
      put(y + row * bytes + j, left, bytes - j);
      if (bytes - j > 16) put(y + row * bytes + j + 16, right, bytes - j - 16);
    }
  }
}

/** A range is of segments, each with its own run of queries, and its own row of `dVectors` to be summed later. */
export function attendGradient(
  from: usize,
  to: usize,
  dQueries: usize,
  dKeys: usize,
  dValues: usize,
  dVectors: usize,
  dy: usize,
  y: usize,
  weights: usize,
  longest: usize,
  queries: usize,
  queryIndex: usize,
  keys: usize,
  values: usize,
  vector: usize,
  width: usize,
  offsets: usize,
  queryOffsets: usize,
): void {
  const bytes = width << 2;
  for (let segment = from; segment < to; segment++) {
    const first = at(offsets, segment) * bytes;
    const end = at(offsets, segment + 1) * bytes;
    const dVector = dVectors + segment * bytes;
    clear(dVector, bytes);
    clear(dKeys + first, end - first);
    clear(dValues + first, end - first);
    for (let row = at(queryOffsets, segment); row < at(queryOffsets, segment + 1); row++) {
      const query = rowAt(queries, queryIndex, row, bytes);
      const dQuery = dQueries + row * bytes;
      const gradient = dy + row * bytes;
      const mean = dot(gradient, y + row * bytes, bytes);
      clear(dQuery, bytes);
      for (let member = first, weight = weights + ((row * longest) << 2); member < end; member += bytes, weight += 4) {
        const attention = load<f32>(weight);
        inline.always(addScaled(dValues + member, gradient, attention, bytes));
        const dLogit = f32x4.splat(attention * (inline.always(dot(gradient, values + member, bytes)) - mean));
        for (let j: usize = 0; j < bytes; j += 16) {
          const hidden = relu(f32x4.add(v128.load(keys + member + j), v128.load(query + j)));
          const dHidden = throughRelu(f32x4.mul(dLogit, v128.load(vector + j)), hidden);
          put(dVector + j, fma(dLogit, hidden, v128.load(dVector + j)), bytes - j);
          put(dQuery + j, f32x4.add(v128.load(dQuery + j), dHidden), bytes - j);
          put(dKeys + member + j, f32x4.add(v128.load(dKeys + member + j), dHidden), bytes - j);
        }
      }
    }
  }
}
