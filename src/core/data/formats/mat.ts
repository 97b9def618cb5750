// MATLAB's MAT-file, level 5: a 128-byte header, then tagged elements, each of which may be compressed.
import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { ints } from '../../arrays';
import { InputError } from '../../errors';
import { listed } from '../../text';
import { ColumnBuilder, LIMITS, requireWithinSize, type Format, type Table } from './format';

const [MATRIX, COMPRESSED] = [14, 15];
/** By data type. A matrix of any class may be stored in the smallest that holds its values. */
const STORED_AS = {
  1: Int8Array,
  2: Uint8Array,
  3: Int16Array,
  4: Uint16Array,
  5: Int32Array,
  6: Uint32Array,
  7: Float32Array,
  9: Float64Array,
  12: BigInt64Array,
  13: BigUint64Array,
};
const [FIRST_NUMERIC_CLASS, LAST_NUMERIC_CLASS] = [6, 15];

interface Element {
  type: number;
  bytes: Buffer;
}

interface Matrix {
  name: string;
  rows: number;
  width: number;
  /** Column by column. */
  values: ArrayLike<number | bigint>;
}

function* elementsOf(bytes: Buffer): Generator<Element> {
  for (let at = 0; at < bytes.length;) {
    // Up to four bytes of data share eight with their tag.
    const isSmall = bytes.readUInt16LE(at + 2) > 0;
    const type = bytes.readUInt16LE(at);
    const [start, size] = isSmall ? [at + 4, bytes.readUInt16LE(at + 2)] : [at + 8, bytes.readUInt32LE(at + 4)];
    if (start + size > bytes.length) throw new RangeError('An element runs past the end.');
    const data = bytes.subarray(start, start + size);
    if (type === COMPRESSED) yield* elementsOf(inflateSync(data, { maxOutputLength: LIMITS.bytes }));
    else yield { type, bytes: data };
    at = type === COMPRESSED ? start + size : at + 8 * Math.ceil((start - at + size) / 8);
  }
}

/** Nothing for text, cells, structures, sparse matrices and vectors. */
function matrixOf({ type, bytes }: Element): Matrix[] {
  if (type !== MATRIX || bytes.length === 0) return [];
  const [flags, dimensions, name, real] = elementsOf(bytes).take(4);
  const kind = flags.bytes[0];
  if (kind < FIRST_NUMERIC_CLASS || kind > LAST_NUMERIC_CLASS || dimensions.bytes.length !== 8) return [];
  const [rows, width] = [dimensions.bytes.readInt32LE(0), dimensions.bytes.readInt32LE(4)];
  const values = new STORED_AS[real.type as keyof typeof STORED_AS](new Uint8Array(real.bytes).buffer);
  if (values.length !== rows * width) throw new RangeError('A matrix does not have the size that it states.');
  return rows > 1 && width > 1 ? [{ name: name.bytes.toString('latin1'), rows, width, values }] : [];
}

function readMatrices(path: string): Matrix[] {
  requireWithinSize(path);
  const file = readFileSync(path);
  if (file.toString('latin1', 124, 128) !== '\x00\x01IM') {
    throw new InputError(`${path} is not a MAT file that Kith reads. In MATLAB, save it with the option -v7.`);
  }
  try {
    return [...elementsOf(file.subarray(128))].flatMap(matrixOf);
  } catch (error) {
    const isLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw new InputError(
      `${path} ${isLarge ? 'unpacks to more than 500 MB' : 'is damaged or cut short. Download it again'}.`,
    );
  }
}

function read(path: string): Table {
  const matrices = readMatrices(path);
  if (matrices.length !== 1) {
    const found = matrices.length > 0 ? listed(matrices.map(({ name }) => name)) : 'none';
    throw new InputError(`${path} must hold one dense numeric matrix with a row for each record. It has ${found}.`);
  }
  const [{ rows, width, values }] = matrices;
  if (width > LIMITS.columns) throw new InputError(`${path} has more than ${LIMITS.columns} columns.`);
  const columns = Array.from({ length: width }, (_, column) => {
    const builder = new ColumnBuilder(rows);
    for (let row = 0; row < rows; row++) {
      const value = values[column * rows + row];
      builder.set(row, Number.isNaN(value) ? '' : String(value));
    }
    return builder.finish(rows);
  });
  return { path, rows, columns, lines: ints(rows, (row) => row + 1), unit: 'row' };
}

export const mat: Format = {
  description: 'MATLAB matrices (.mat)',
  detect: (path) => /\.mat$/i.test(path),
  open: (path) => ({ path, preamble: 0, read: () => read(path) }),
};
