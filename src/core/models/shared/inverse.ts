import * as tf from '@tensorflow/tfjs-core';
import { ops } from '../../engine/backends';

/** Row-major. */
interface Block {
  rows: number;
  width: number;
  values: Float32Array;
}

function blockOf({ width, values }: Block, [top, bottom]: number[], [left, right]: number[]): Block {
  const block = { rows: bottom - top, width: right - left, values: new Float32Array((bottom - top) * (right - left)) };
  for (let row = top; row < bottom; row++)
    block.values.set(values.subarray(row * width + left, row * width + right), (row - top) * block.width);
  return block;
}

function transposed({ rows, width, values }: Block): Block {
  const turned = new Float32Array(values.length);
  for (let row = 0; row < rows; row++) for (let i = 0; i < width; i++) turned[i * rows + row] = values[row * width + i];
  return { rows: width, width: rows, values: turned };
}

/** start − a·bᵀ */
async function lessProduct(start: Block | undefined, a: Block, b: Block): Promise<Block> {
  const tensorOf = ({ rows, width, values }: Block): tf.Tensor2D => tf.tensor2d(values, [rows, width]);
  const product = tf.tidy(() => ops.crossDot(tensorOf(a), tensorOf(b)));
  const values = await product.data<'float32'>();
  product.dispose();
  for (let i = 0; i < values.length; i++) values[i] = (start ? start.values[i] : 0) - values[i];
  return { rows: a.rows, width: b.rows, values };
}

/** Of a symmetric positive definite matrix, by halves and Schur complements, so that the work is in matrix products. */
export async function inverse(values: Float32Array, size: number): Promise<Float32Array> {
  if (size <= 1) return values.map((value) => 1 / value);
  const [matrix, first, second] = [{ rows: size, width: size, values }, [0, size >> 1], [size >> 1, size]];
  const invert = async (block: Block): Promise<Block> => ({
    ...block,
    values: await inverse(block.values, block.rows),
  });

  // For [A Bᵀ; B D]: with T = −B·A⁻¹ and S = D + T·Bᵀ, the inverse is [A⁻¹ + Tᵀ·S⁻¹·T, Tᵀ·S⁻¹; S⁻¹·T, S⁻¹].
  const negated = (block: Block): Block => ({ ...block, values: block.values.map((value) => -value) });
  const [aInverse, b] = [await invert(blockOf(matrix, first, first)), blockOf(matrix, second, first)];
  const minusT = negated(await lessProduct(undefined, b, aInverse));
  const sInverse = await invert(await lessProduct(blockOf(matrix, second, second), minusT, b));
  const minusTTurned = transposed(minusT);
  const topRight = await lessProduct(undefined, minusTTurned, sInverse);
  const topLeft = await lessProduct(aInverse, minusTTurned, topRight);

  const result = new Float32Array(size * size);
  [topLeft, topRight, transposed(topRight), sInverse].forEach(({ rows, width, values: part }, corner) => {
    const start = (corner >> 1) * first[1] * size + (corner & 1) * first[1];
    for (let row = 0; row < rows; row++) result.set(part.subarray(row * width, (row + 1) * width), start + row * size);
  });
  return result;
}
