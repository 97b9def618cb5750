import { dot, fma, put } from './lanes';

/**
 * C = A·B, or C += A·B, in tiles of 4 rows by 8 columns. B and C are row-major. A is read through its two strides in
 * bytes, so it may be a transpose, and C's rows are `cRow` bytes apart.
 */
export function gemm(
  c: usize,
  a: usize,
  b: usize,
  rows: usize,
  inner: usize,
  width: usize,
  aRow: usize,
  aStep: usize,
  cRow: usize,
  accumulate: bool,
): void {
  const bytes = width << 2;
  if (width == 1 && aStep == 4 && cRow == 4) {
    for (let row: usize = 0; row < rows; row++) {
      const before = accumulate ? load<f32>(c + row * cRow) : f32(0);
      store<f32>(c + row * cRow, before + dot(a + row * aRow, b, inner << 2));
    }
    return;
  }
  for (let row0: usize = 0; row0 < rows; row0 += 4) {
    // Past the end, a tile repeats the last row, which stores the same values twice.
    const row1 = min(row0 + 1, rows - 1);
    const row2 = min(row0 + 2, rows - 1);
    const row3 = min(row0 + 3, rows - 1);
    for (let j: usize = 0; j < bytes; j += 32) {
      const c0 = c + row0 * cRow + j;
      const c1 = c + row1 * cRow + j;
      const c2 = c + row2 * cRow + j;
      const c3 = c + row3 * cRow + j;
      const kept = i32x4.splat(accumulate ? -1 : 0);
      let left0 = v128.and(kept, v128.load(c0));
      let left1 = v128.and(kept, v128.load(c1));
      let left2 = v128.and(kept, v128.load(c2));
      let left3 = v128.and(kept, v128.load(c3));
      let right0 = v128.and(kept, v128.load(c0, 16));
      let right1 = v128.and(kept, v128.load(c1, 16));
      let right2 = v128.and(kept, v128.load(c2, 16));
      let right3 = v128.and(kept, v128.load(c3, 16));
      let a0 = a + row0 * aRow;
      let a1 = a + row1 * aRow;
      let a2 = a + row2 * aRow;
      let a3 = a + row3 * aRow;
      const end = b + j + inner * bytes;
      for (let next = b + j; next != end; next += bytes) {
        const left = v128.load(next);
        const right = v128.load(next, 16);
        let factor = v128.load32_splat(a0);
        left0 = fma(factor, left, left0);
        right0 = fma(factor, right, right0);
        factor = v128.load32_splat(a1);
        left1 = fma(factor, left, left1);
        right1 = fma(factor, right, right1);
        factor = v128.load32_splat(a2);
        left2 = fma(factor, left, left2);
        right2 = fma(factor, right, right2);
        factor = v128.load32_splat(a3);
        left3 = fma(factor, left, left3);
        right3 = fma(factor, right, right3);
        a0 += aStep;
        a1 += aStep;
        a2 += aStep;
        a3 += aStep;
      }
      const remaining = bytes - j;
      putPair(c0, left0, right0, remaining);
      putPair(c1, left1, right1, remaining);
      putPair(c2, left2, right2, remaining);
      putPair(c3, left3, right3, remaining);
    }
  }
}

function putPair(address: usize, left: v128, right: v128, remaining: usize): void {
  put(address, left, remaining);
  if (remaining > 16) put(address + 16, right, remaining - 16);
}

/** The same, for a row-major A. */
export function product(c: usize, a: usize, b: usize, rows: usize, inner: usize, width: usize, accumulate: bool): void {
  gemm(c, a, b, rows, inner, width, inner << 2, 4, width << 2, accumulate);
}
