import { relu, sigmoid, sigmoidSlope, tanh, tanhSlope, throughRelu } from './functions';
import { gemm, product } from './gemm';
import { addScaled, at, put, rowAt, setScaled } from './lanes';

// Positions in `ACTIVATIONS` of the operations' contract.
const RELU = 1;
const TANH = 2;
const SIGMOID = 3;
const LEAKY = 4;
const LEAK: f32 = 0.01;

/** Rows that are worked on together, few enough to stay in the first-level cache. */
const BLOCK: usize = 64;

function leakySlope(y: v128): v128 {
  return v128.bitselect(f32x4.splat(1), f32x4.splat(LEAK), f32x4.gt(y, f32x4.splat(0)));
}

/**
 * y = activation(Σ addends + Σ x·W). `addends` lists (address, index or 0, bytes from row to row) and `products`
 * lists (x, W, inner size).
 */
export function affine(
  from: usize,
  to: usize,
  y: usize,
  width: usize,
  addends: usize,
  addendCount: usize,
  products: usize,
  productCount: usize,
  activation: i32,
): void {
  const bytes = width << 2;
  for (let first = from; first < to; first += BLOCK) {
    const rows = min(BLOCK, to - first);
    const block = y + first * bytes;
    for (let term: usize = 0; term < addendCount; term++) {
      const source = at(addends, term * 3);
      const index = at(addends, term * 3 + 1);
      const stride = at(addends, term * 3 + 2);
      for (let row = first; row < first + rows; row++) {
        if (term) inline.always(addScaled(y + row * bytes, rowAt(source, index, row, stride), 1, bytes));
        else inline.always(setScaled(y + row * bytes, rowAt(source, index, row, stride), 1, bytes));
      }
    }
    for (let term: usize = 0; term < productCount; term++) {
      const inner = at(products, term * 3 + 2);
      const x = at(products, term * 3) + ((first * inner) << 2);
      product(block, x, at(products, term * 3 + 1), rows, inner, width, addendCount + term > 0);
    }
    const end = block + rows * bytes;
    if (activation == RELU) for (let p = block; p < end; p += 16) put(p, relu(v128.load(p)), end - p);
    if (activation == TANH) for (let p = block; p < end; p += 16) put(p, inline.always(tanh(v128.load(p))), end - p);
    if (activation == SIGMOID)
      for (let p = block; p < end; p += 16) put(p, inline.always(sigmoid(v128.load(p))), end - p);
    if (activation == LEAKY)
      for (let p = block; p < end; p += 16) put(p, f32x4.mul(v128.load(p), leakySlope(v128.load(p))), end - p);
  }
}

export function activationGradient(from: usize, to: usize, dx: usize, dy: usize, y: usize, activation: i32): void {
  for (let j = from << 2, end = to << 2; j < end; j += 16) {
    const gradient = v128.load(dy + j);
    const value = v128.load(y + j);
    const slope =
      activation == TANH ? tanhSlope(value) : activation == SIGMOID ? sigmoidSlope(value) : leakySlope(value);
    put(dx + j, activation == RELU ? throughRelu(gradient, value) : f32x4.mul(gradient, slope), end - j);
  }
}

export function matMul(from: usize, to: usize, c: usize, a: usize, b: usize, inner: usize, width: usize): void {
  product(c + ((from * width) << 2), a + ((from * inner) << 2), b, to - from, inner, width, false);
}

/** One range's share of Aᵀ·B. */
export function transposedMatMul(
  from: usize,
  to: usize,
  partials: usize,
  grain: usize,
  a: usize,
  aWidth: usize,
  b: usize,
  bWidth: usize,
): void {
  const c = partials + (((from / grain) * aWidth * bWidth) << 2);
  for (let first = from; first < to; first += BLOCK) {
    const aBlock = a + ((first * aWidth) << 2);
    const bBlock = b + ((first * bWidth) << 2);
    gemm(c, aBlock, bBlock, aWidth, min(BLOCK, to - first), bWidth, 4, aWidth << 2, bWidth << 2, first > from);
  }
}
