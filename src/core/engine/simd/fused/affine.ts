import { ACTIVATIONS, countRows, picked, type Affine } from '../../operations/contract';
import { simd } from '../backend';
import { blank, differentiable, grainFor, matMul, sumRows, transposed, transposedMatMul, unpick } from './primitives';
import type { Matrix } from './primitives';

export function affine({ products = [], addends: addendRows = [], bias, activation = 'none' }: Affine): Matrix {
  const addends = addendRows.map(picked);
  const rows = products.length > 0 ? products[0][0].shape[0] : countRows(addends[0]);
  const width = (products[0]?.[1] ?? addends[0].source).shape[1];
  const fits =
    products.every(([x, w]) => x.shape[0] === rows && x.shape[1] === w.shape[0] && w.shape[1] === width) &&
    addends.every((addend) => countRows(addend) === rows && addend.source.shape[1] === width);
  if (!fits || (bias && bias.size !== width)) throw new RangeError('The terms of an affine layer differ in shape.');
  const code = ACTIVATIONS.indexOf(activation);

  const forward = (): [Matrix] => {
    const backend = simd();
    const list = (entries: Parameters<typeof backend.address>[0][]): Int32Array =>
      Int32Array.from(entries.map((entry) => backend.address(entry)));
    const summed = list([...(bias ? [bias, 0, 0] : []), ...addends.flatMap((a) => [a.source, a.index, 4 * width])]);
    const multiplied = list(products.flatMap(([x, w]) => [x, w, w.shape[0]]));
    const work = products.reduce((total, [, w]) => total + w.size / 8, width);
    const y = blank(rows, width);
    const grain = grainFor(rows, work);
    backend.launch('affine', rows, grain, y, width, summed, summed.length / 3, multiplied, products.length, code);
    return [y];
  };

  const backward = (dy: Matrix, inputs: Matrix[], y: Matrix): Matrix[] => {
    const dSum = activation === 'none' ? dy : blank(rows, width);
    if (dSum !== dy) simd().launch('activationGradient', y.size, grainFor(y.size, 1), dSum, dy, y, code);
    return [
      ...products.flatMap((_, i) => [
        matMul(dSum, transposed(inputs[2 * i + 1])),
        transposedMatMul(inputs[2 * i], dSum),
      ]),
      ...addends.map((addend) => unpick(dSum, addend)),
      ...(bias ? [sumRows(dSum)] : []),
    ];
  };

  return differentiable(
    [...products.flat(), ...addends.map((a) => a.source), ...(bias ? [bias] : [])],
    forward,
    backward,
  );
}
