// Vectors as plain arrays, for answers that share nothing with the engine.
export const add = (...vectors) => vectors[0].map((_, j) => vectors.reduce((total, vector) => total + vector[j], 0));
export const times = (a, b) => a.map((value, j) => value * (Array.isArray(b) ? b[j] : b));
export const total = (vector) => vector.reduce((a, b) => a + b, 0);
export const dot = (a, b) => total(times(a, b));
export const relu = (vector) => vector.map((value) => Math.max(value, 0));
export const sigmoid = (value) => 1 / (1 + Math.exp(-value));
export const softmax = (vector) => times(vector.map(Math.exp), 1 / total(vector.map(Math.exp)));
export const weighted = (vectors, weights, dim) =>
  add(Array(dim).fill(0), ...vectors.map((vector, i) => times(vector, weights[i])));
export const meanOf = (vectors, dim) =>
  weighted(
    vectors,
    vectors.map(() => 1 / vectors.length),
    dim,
  );

/** Reads a model's weights by name. */
export function layersOf(weights) {
  const row = (name, i) => [
    ...weights[name].values.subarray(i * weights[name].shape[1], (i + 1) * weights[name].shape[1]),
  ];
  const through = (name, x) => add(...x.map((value, i) => times(row(name, i), value)));
  const sumOf = (name, inputs) => add(...Object.entries(inputs).map(([input, x]) => through(`${name}.${input}`, x)));
  return { row, through, sumOf, layer: (name, inputs) => add(sumOf(name, inputs), row(`${name}.bias`, 0)) };
}
