import { statSync } from 'node:fs';
import { InputError } from '../../errors';

/** Cells as codes into their distinct values, so that each value is parsed once. */
export interface Column {
  values: string[];
  codes: Int32Array;
}

export interface Table {
  path: string;
  rows: number;
  columns: Column[];
  /** Each row's line in the file, from 1. */
  lines: Int32Array;
  /** What the format calls a line. */
  unit?: string;
}

/** A file of which only the start has been read, since it may turn out to be unrelated. */
export interface Source {
  path: string;
  header?: string[];
  /** Lines of text above the table. */
  preamble: number;
  read(): Table;
}

export interface Format {
  /** Completes "Kith reads …". */
  description: string;
  detect(path: string): boolean;
  open(path: string): Source;
}

/** `bytes` is just under the longest string that JavaScript can hold. */
export const LIMITS = { bytes: 500_000_000, columns: 1000 };

export function requireWithinSize(path: string): void {
  if (statSync(path).size > LIMITS.bytes) throw new InputError(`${path} is larger than 500 MB, the limit for a file.`);
}

export function errorAt(path: string, line: number, problem: string, unit = 'line'): InputError {
  return new InputError(`${path}, ${unit} ${line}: ${problem}`);
}

export class ColumnBuilder {
  private readonly codeOf = new Map<string, number>();
  private readonly values: string[] = [];
  private readonly codes: Int32Array;

  constructor(mostRows: number) {
    this.codes = new Int32Array(mostRows);
  }

  set(row: number, value: string): void {
    let code = this.codeOf.get(value);
    if (code === undefined) this.codeOf.set(value, (code = this.values.push(value) - 1));
    this.codes[row] = code;
  }

  finish(rows: number): Column {
    return { values: this.values, codes: this.codes.subarray(0, rows) };
  }
}
