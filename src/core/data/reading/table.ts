// Reads a whole table, keeping only the columns that have a role, and refuses a broken row by its line.
import { formatCount } from '../../text';
import type { Progress } from '../files/input-file';
import { errorAt, type Cell, type RowVisitor } from '../formats/format';
import { NOT_UTF8 } from '../formats/lines';
import { LIMITS } from '../limits';
import { Doubt, isList, plainRole, type Role } from '../mapping';
import { ColumnBuilder, Growing, type Column } from './column';
import { isComment } from './layout';
import type { MappedLayout } from './survey';
import { TimeBuilder, type DayOrder } from './times';
import { idsInList, plainIds, toNumber, toTrust } from './values';

export interface Table extends Pick<MappedLayout, 'name' | 'holds' | 'roles' | 'header' | 'words'> {
  /** A list counts once for each id in it. */
  rows: number;
  /** By position, for ids, titles and content. */
  columns: (Column | undefined)[];
  /** The ratings or trust values. */
  numbers?: Float32Array;
  times?: Float64Array;
  /** Rows that gave nothing. */
  passed: { 'repeated header': number; comment: number; 'empty list': number };
}

interface Sink {
  set(row: number, cell: Cell, line: number): void;
}

const IDS: Role[] = ['user', 'item', 'truster', 'trustee'];
/** What a byte that is not UTF-8 decodes to. */
export const UNDECODED = '\uFFFD';

const quote = (value: Cell): string => JSON.stringify(String(value).slice(0, 60));

class NumberBuilder implements Sink {
  readonly numbers = new Growing(Float32Array);
  private readonly known = new Map<string, number>();

  constructor(
    private readonly parse: (text: string) => number,
    private readonly refuse: (line: number, value: Cell) => never,
  ) {}

  set(row: number, cell: Cell, line: number): void {
    let number = typeof cell === 'number' ? cell : this.known.get(cell);
    if (number === undefined) {
      number = this.parse(cell as string);
      if (this.known.size < 1000) this.known.set(cell as string, number);
    }
    if (!(Math.abs(number) < 1e38)) this.refuse(line, cell);
    this.numbers.set(row, number);
  }
}

function timeBuilder({ sheet, name: file, holds, roles }: MappedLayout, position: number): TimeBuilder {
  const problems = {
    unreadable(line: number, value: string): never {
      throw errorAt(sheet, line, `${quote(value)} is not a date or a Unix time.`);
    },
    ambiguous(line: number, value: string): never {
      const problem = `${quote(value)} could have its day or its month first, and the other dates do not settle it.`;
      const choices = (['time-dmy', 'time-mdy'] as const).map((role) => ({
        file,
        holds,
        columns: roles.with(position, role),
      }));
      throw new Doubt(errorAt(sheet, line, problem).message, ...choices);
    },
  };
  return new TimeBuilder(problems, roles[position].split('-')[1] as DayOrder | undefined);
}

export async function readTable(layout: MappedLayout, progress: Progress): Promise<Table> {
  const { sheet, name, holds, header, words, firstLine, width, declared } = layout;
  const listAt = layout.roles.findIndex(isList);
  const roles = layout.roles.map(plainRole);
  const refuse = (line: number, problem: string): never => {
    throw errorAt(sheet, line, problem);
  };
  if (listAt < 0 && width > LIMITS.columns)
    refuse(firstLine, `Kith reads at most ${formatCount(LIMITS.columns)} columns.`);

  const sinks = roles.map((role, position) => {
    if (role === 'time') return timeBuilder(layout, position);
    if (role === 'unused' || role === 'count') return undefined;
    if (role !== 'rating' && role !== 'trust') return new ColumnBuilder();
    const [what, parse] = role === 'trust' ? ['trust value', toTrust] : ['rating', toNumber];
    return new NumberBuilder(parse, (line, value) => refuse(line, `the ${what} ${quote(value)} is not a number.`));
  });
  const used = [...roles.keys()].filter((position) => sinks[position]);
  const isNeeded = roles.map((role) => role !== 'title' && role !== 'content');
  const passed = { 'repeated header': 0, comment: 0, 'empty list': 0 };
  let rows = 0;

  const requireRoom = (line: number): void => {
    if (rows >= LIMITS.rows) refuse(line, `Kith reads at most ${formatCount(LIMITS.rows)} rows.`);
    if (sinks.some((sink) => sink instanceof ColumnBuilder && sink.values.length > LIMITS.distinct)) {
      refuse(line, `a column may have at most ${formatCount(LIMITS.distinct)} different values.`);
    }
  };
  const add: RowVisitor = (cells, count, line) => {
    if (rows % 10_000 === 0) requireRoom(line);
    for (let i = 0; i < used.length; i++) {
      const position = used[i];
      const cell = position < count ? cells[position] : '';
      if (cell === '' && isNeeded[position]) refuse(line, `the ${roles[position]} is missing.`);
      (sinks[position] as Sink).set(rows, cell, line);
    }
    rows++;
  };
  // Without a header, a list in the last column runs to the end of its line.
  const isEndless = listAt === roles.length - 1 && !header;
  const addList: RowVisitor = (cells, count, line) => {
    const ids = cells.slice(listAt, isEndless ? count : Math.min(listAt + 1, count));
    const before = rows;
    for (const cell of ids) {
      for (const id of typeof cell === 'number' ? [cell] : idsInList(cell)) {
        cells[listAt] = id;
        add(cells, count, line);
      }
    }
    if (rows === before) passed['empty list']++;
  };

  const visit: RowVisitor = (cells, count, line) => {
    if (line < firstLine) return;
    if (typeof cells[0] === 'string') {
      if (declared.hasComments && isComment(cells[0])) return void passed.comment++;
      if (cells[0] === header?.[0] && cells[1] === header[1] && !sheet.header) return void passed['repeated header']++;
    }
    if (count > width && !isEndless) refuse(line, `found ${count} values, but the table has ${width} columns.`);
    (listAt < 0 ? add : addList)(cells, count, line);
  };
  await sheet.scan(visit, sinks.map(Boolean), progress);

  const columns = sinks.map((sink, position) => {
    if (!(sink instanceof ColumnBuilder)) return undefined;
    const column = sink.finish(rows);
    if (!IDS.includes(roles[position])) return column;
    // Two ids that differ in such a byte would become one.
    const undecoded = column.values.findIndex((id) => id.includes(UNDECODED));
    return undecoded >= 0 ? refuse(column.lines[undecoded], NOT_UTF8) : plainIds(column);
  });
  const numbers = sinks.find((sink) => sink instanceof NumberBuilder)?.numbers.first(rows);
  const times = sinks.find((sink) => sink instanceof TimeBuilder)?.finish(rows);
  return { name, holds, header, words, roles, rows, columns, numbers, times, passed };
}
