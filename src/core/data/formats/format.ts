import { InputError } from '../../errors';
import type { InputFile, Progress } from '../files/input-file';
import { LIMITS } from '../limits';

/** A number stands for its plain spelling, which saves making that text. Empty text is a missing value. */
export type Cell = string | number;

/** The array is reused, and only its first `count` cells belong to the row. Lines count from 1. */
export type RowVisitor = (cells: Cell[], count: number, line: number) => void;

export interface Row {
  cells: string[];
  line: number;
}

export interface Place {
  path: string;
  /** What the format calls a line. */
  unit: 'line' | 'row';
}

/** The rows of a file, a worksheet or a matrix. Only their start has been read, since they may be unrelated. */
export interface Sheet extends Place {
  /** Its own name, in a file that may hold several. */
  label?: string;
  /** The names of its columns, or false for none, where the format settles that. Otherwise its rows tell. */
  header?: string[] | false;
  /** Whether its rows and columns are the ids, so that each entry makes a row. */
  isGrid?: boolean;
  sample: Row[];
  /** Visits every row that has a cell. Columns that are not `wanted` may be left empty. */
  scan(visit: RowVisitor, wanted: boolean[], progress: Progress): Promise<void> | void;
}

export interface Format {
  /** `name` is in lower case, without ".gz". */
  detect(name: string): boolean;
  open(file: InputFile): Promise<Sheet[]>;
}

export const SAMPLE_ROWS = 20_000;

export function errorAt({ path, unit }: Place, line: number, problem: string): InputError {
  return new InputError(`${path}, ${unit} ${line}: ${problem}`);
}

/** A visitor that fills `sample`. */
export function sampling(sample: Row[]): RowVisitor {
  return (cells, count, line) => {
    if (sample.length < SAMPLE_ROWS) sample.push({ cells: cells.slice(0, count).map(String), line });
  };
}

/** Visits a row without the empty cells at its end, unless it has no others. */
export function visitFilled(visit: RowVisitor, cells: Cell[], count: number, line: number): void {
  while (count > 0 && cells[count - 1] === '') count--;
  if (count > 0) visit(cells, count, line);
}

/** A value of a typed format. A list becomes "a|b". */
export function toCell(value: unknown): Cell {
  switch (typeof value) {
    case 'string':
      return value.trim();
    case 'number':
      return Number.isNaN(value) ? '' : value;
    case 'bigint':
      return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    case 'boolean':
      return Number(value);
    default:
      if (value instanceof Date) return value.toISOString();
      return Array.isArray(value) ? listCell(value) : '';
  }
}

function listCell(list: unknown[]): string {
  const values = list.flat(LIMITS.nesting);
  if (values.some(Array.isArray))
    throw new InputError(`A value has lists within lists more than ${LIMITS.nesting} deep, the limit.`);
  return values.map(toCell).join('|');
}

/** A sheet of rows that are all in memory. `fill` writes one into the cells and gives its length. */
export function sheetOfRows(
  about: Omit<Sheet, 'sample' | 'scan'>,
  rows: number,
  fill: (row: number, cells: Cell[]) => number,
): Sheet {
  const visitAll = (visit: RowVisitor, progress?: Progress, isEnough?: () => boolean): void => {
    const cells: Cell[] = [];
    for (let row = 0; row < rows && !isEnough?.(); row++) {
      if (row % 65_536 === 0) progress?.(row / rows);
      visitFilled(visit, cells, fill(row, cells), row + 1);
    }
  };
  const sample: Row[] = [];
  visitAll(sampling(sample), undefined, () => sample.length === SAMPLE_ROWS);
  return { ...about, sample, scan: (visit, _wanted, progress) => visitAll(visit, progress) };
}
