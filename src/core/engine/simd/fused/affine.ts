import { ACTIVATIONS, type Activation } from '../../operations/contract';
import type { Layer, Matrix } from '../../operations/kernels';
import { simd, type Argument } from '../backend';
import { blank, grainFor } from './primitives';

export function affine({ products, addends, bias, activation, shape: [rows, width] }: Layer): Matrix {
  const backend = simd();
  const list = (entries: Argument[]): Int32Array => Int32Array.from(entries.map((entry) => backend.address(entry)));
  const summed = list([...(bias ? [bias, 0, 0] : []), ...addends.flatMap((a) => [a.source, a.index, 4 * width])]);
  const multiplied = list(products.flatMap(([x, w]) => [x, w, w.shape[0]]));
  const work = products.reduce((total, [, w]) => total + w.size / 8, width);
  const [y, grain, code] = [blank(rows, width), grainFor(rows, work), ACTIVATIONS.indexOf(activation)];
  backend.launch('affine', rows, grain, y, width, summed, summed.length / 3, multiplied, products.length, code);
  return y;
}

export function activationGradient(dy: Matrix, y: Matrix, activation: Activation): Matrix {
  const dSum = blank(...y.shape);
  simd().launch('activationGradient', y.size, grainFor(y.size, 1), dSum, dy, y, ACTIVATIONS.indexOf(activation));
  return dSum;
}
