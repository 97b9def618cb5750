// What GPU kernels need to know of a graph. Each is worked out once for an array, so that its copy on the device serves again.
import * as sparse from '../../graph/sparse';

export function remembered<Value>(make: (values: Int32Array) => Value): (values: Int32Array) => Value {
  const known = new WeakMap<Int32Array, Value>();
  return (values) => {
    if (!known.has(values)) known.set(values, make(values));
    return known.get(values)!;
  };
}

export const entryRows: typeof sparse.entryRows = remembered(sparse.entryRows);

const byCount = remembered(() => new Map<number, sparse.Sparse>());

export function positionsByKey(keys: Int32Array, count: number): sparse.Sparse {
  const known = byCount(keys);
  if (!known.has(count)) known.set(count, sparse.positionsByKey(keys, count));
  return known.get(count)!;
}
