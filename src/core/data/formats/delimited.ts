import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { roleOfName } from '../reading/vocabulary';
import { ColumnBuilder, errorAt, LIMITS, requireWithinSize, type Format, type Source, type Table } from './format';

/** In order of preference. A comma comes late because it may be a decimal mark. */
const SEPARATORS = ['\t', ';', '::', '|', ',', ' '];
const HEAD = { bytes: 2 ** 16, rows: 60 };

interface Row {
  cells: string[];
  line: number;
  unclosedQuote: boolean;
}

function occurrences(text: string, mark: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf(mark, from); at >= 0 && at < to; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}

function unquote(cell: string): string {
  return cell.length > 1 && cell[0] === '"' && cell.endsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell;
}

/** Visits each row that has a cell, with its cells trimmed and the empty ones at its end dropped. */
function parse(text: string, separator: string, visit: (row: Row) => void, preview = 0): void {
  // Tab-separated files hold bare quotes, so there a quote never reaches past its cell.
  const quotesJoin = separator !== '\t' && text.includes('"');
  let [line, cursor] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    fastMode: !quotesJoin,
    preview,
    step: ({ data, errors, meta }) => {
      const trimmed = data.map((cell) => unquote(cell.trim()));
      const cells = separator === ' ' ? trimmed.filter(Boolean) : trimmed;
      while (cells.at(-1) === '') cells.pop();
      if (cells.length > 0) visit({ cells, line, unclosedQuote: errors.length > 0 });
      line += quotesJoin ? occurrences(text, '\n', cursor, meta.cursor) : 1;
      cursor = meta.cursor;
    },
  });
}

function commonest(values: number[]): number {
  const groups = [...Map.groupBy(values, (value) => value).values()];
  return groups.sort((a, b) => b.length - a.length || b[0] - a[0])[0]?.[0] ?? 0;
}

const isNumeric = (cell: string): boolean => /^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(cell);
const isHeader = ({ cells }: Row): boolean => cells.filter(roleOfName).length >= 2 && !cells.some(isNumeric);

/** The first separator that yields a known header, or else that splits most rows. */
function findSeparator(head: string): { separator: string; rows: Row[] } {
  const readings = SEPARATORS.map((separator) => {
    const rows: Row[] = [];
    parse(head, separator, (row) => rows.push(row), HEAD.rows);
    return { separator, rows, split: rows.filter(({ cells }) => cells.length > 1).length };
  });
  const plausible = readings.filter(({ rows, split }) => split > 0 && split >= rows.length / 2);
  return plausible.find(({ rows }) => rows.some(isHeader)) ?? plausible[0] ?? readings[0];
}

/** Where the table starts, below any title or comments, and whether that row is its header. */
function findStart(rows: Row[]): { start: number; headed: boolean } {
  const width = commonest(rows.map(({ cells }) => cells.length));
  // A row that starts with a number is data, however broken, and must not pass for a title.
  const firstData = rows.findIndex(({ cells }) => isNumeric(cells[0]));
  const above = firstData < 0 ? rows : rows.slice(0, firstData);
  const headers = above.filter((row) => isHeader(row) && row.cells.length >= width);
  if (headers.length > 0)
    return { start: rows.indexOf(headers.find(({ cells }) => cells.length === width) ?? headers[0]), headed: true };

  const isPreamble = ({ cells }: Row): boolean =>
    /^[#%]/.test(cells[0]) ||
    (cells.length !== width && !isNumeric(cells[0]) && (cells.length === 1 || firstData >= 0));
  const start = Math.max(
    rows.findIndex((row) => !isPreamble(row)),
    0,
  );
  const [first, second] = rows.slice(start);
  return { start, headed: second !== undefined && !first.cells.some(isNumeric) && second.cells.some(isNumeric) };
}

function readTable(path: string, bytes: Buffer, separator: string, firstLine: number, width: number): Table {
  const text = decode(bytes);
  if (!isUtf8(bytes) || text.includes('\0')) {
    const line = 1 + occurrences(text, '\n', 0, text.search(/[\0\uFFFD]/));
    throw errorAt(path, line, 'this is not UTF-8 text. Save the file as UTF-8.');
  }
  if (width > LIMITS.columns) throw errorAt(path, firstLine, `Kith reads at most ${LIMITS.columns} columns.`);
  const lines = new Int32Array(occurrences(text, '\n') + 1);
  const builders = Array.from({ length: width }, () => new ColumnBuilder(lines.length));
  let rows = 0;
  parse(text, separator, ({ cells, line, unclosedQuote }) => {
    if (unclosedQuote) throw errorAt(path, line, 'a quoted value is not closed properly.');
    if (line < firstLine) return;
    if (cells.length > width)
      throw errorAt(path, line, `found ${cells.length} values, but the table has ${width} columns.`);
    for (let column = 0; column < width; column++) builders[column].set(rows, cells[column] ?? '');
    lines[rows++] = line;
  });
  return { path, rows, columns: builders.map((builder) => builder.finish(rows)), lines };
}

function open(path: string): Source {
  requireWithinSize(path);
  const bytes = readFileSync(path);
  const { separator, rows } = findSeparator(decode(bytes.subarray(0, HEAD.bytes)));
  const { start, headed } = findStart(rows);
  const header = headed ? rows[start].cells : undefined;
  const width = header?.length ?? commonest(rows.slice(start).map(({ cells }) => cells.length));
  const firstLine = (rows[start]?.line ?? 1) + Number(headed);
  return { path, header, preamble: start, read: () => readTable(path, bytes, separator, firstLine, width) };
}

export const delimited: Format = {
  description: 'delimited text (.csv, .tsv, .txt, .dat)',
  detect: (path) => /\.(csv|tsv|tab|txt|dat|data|edges)$/i.test(path),
  open,
};
