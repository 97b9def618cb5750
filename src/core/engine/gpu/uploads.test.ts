import { expect, test } from 'vitest';
import { Uploads } from './uploads';

test('a graph stays on the device, and batches pass through', () => {
  const [onDevice, uploaded] = [new Set(), []];
  const uploads = new Uploads(
    (values) => (onDevice.add(uploaded.push(values)), uploaded.length),
    (copy) => onDevice.delete(copy),
  );
  const graph = Int32Array.of(1);
  for (let step = 0; step < 10_000; step++) {
    const batch = Int32Array.of(step);
    expect(uploads.of(batch)).toBe(uploads.of(batch));
    if (step % 1000 === 0) expect(onDevice).toContain(uploads.of(graph));
  }
  expect(uploaded.filter((values) => values === graph)).toHaveLength(2);
  expect(onDevice.size).toBeLessThan(600);
});
