/** Set above the largest public sets that fit a laptop. */
export const LIMITS = {
  /** Of text, which is read as a stream. */
  bytes: 8e9,
  /** Of a file that must be held whole: xlsx, Parquet, MAT, one JSON document, or a zip within an archive. */
  wholeBytes: 1e9,
  /** Real tables pack to a fifth or so. Past `packedBytes`, a file may not unpack to more than `packing` times its size. */
  packing: 200,
  packedBytes: 1e8,
  lineLength: 2 ** 24,
  rows: 50_000_000,
  /** In one column. A JavaScript map holds 2²⁴. */
  distinct: 10_000_000,
  columns: 1000,
  files: 1000,
  /** Of folders and archives within each other. */
  depth: 5,
  /** Of lists within one value. */
  nesting: 16,
};
