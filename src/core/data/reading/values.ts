// Turns a column's text into numbers and times, or names the first line where that fails.
import { utc } from '@date-fns/utc';
import { parse } from 'date-fns/parse';
import { parseISO } from 'date-fns/parseISO';
import { errorAt, type Column, type Table } from '../formats/format';

/** NaN unless it is a decimal number. One comma is a decimal mark; several separate thousands. */
export function toNumber(text: string): number {
  const plain = /^\d{1,3}([,. ]\d{3}){2,}$/.test(text) ? text.replace(/\D/g, '') : text.replace(',', '.');
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?0*[12]?\d)?$/i.test(plain) ? Number(plain) : NaN;
}

function failAt(table: Table, { values, codes }: Column, code: number, problem: (quoted: string) => string): never {
  throw errorAt(
    table.path,
    table.lines[codes.indexOf(code)],
    problem(JSON.stringify(values[code].slice(0, 60))),
    table.unit,
  );
}

/** The column, if none of its cells is empty. */
export function required(table: Table, column: Column, what: string): Column {
  const empty = column.values.indexOf('');
  if (empty >= 0) failAt(table, column, empty, () => `the ${what} is missing.`);
  return column;
}

/** How spreadsheets, pandas and MATLAB respell whole numbers: 12.0, 1,234 and 1.2000000e+001. */
const RESPELLINGS: [pattern: RegExp, plain: (text: string) => string][] = [
  [/^\d+([.,]0+)?$/, (text) => text.replace(/[.,]0+$/, '')],
  [/^\d{1,3}([,.'\s]\d{3})*$/, (text) => text.replace(/\D/g, '')],
  [/^\d\.\d+e\+\d+$/i, (text) => String(Number(text))],
];

/** Ids are opaque, but a column of whole numbers must match another file's however it was saved. */
export function plainIds(column: Column): Column {
  for (const [pattern, plain] of RESPELLINGS) {
    if (!column.values.every((text) => pattern.test(text))) continue;
    const values = column.values.map(plain);
    if (new Set(values).size === values.length) return { ...column, values };
  }
  return column;
}

function byRow(table: Table, column: Column, parsed: number[], problem: (quoted: string) => string): Float64Array {
  const bad = parsed.findIndex(Number.isNaN);
  if (bad >= 0) failAt(table, column, bad, problem);
  return new Float64Array(column.codes).map((code) => parsed[code]);
}

export function numbersOf(table: Table, column: Column, what: string): Float64Array {
  const parsed = required(table, column, what).values.map(toNumber);
  return byRow(table, column, parsed, (quoted) => `the ${what} ${quoted} is not a number.`);
}

const CLOCK = /^(.*?),?[ T]+(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?(?: ?(?:z|utc|gmt))?$/i;
const NAMED_DAYS = ['y M d', 'd MMMM yy', 'MMMM d yy', 'd MMMM y', 'MMMM d y', 'EEEE d MMMM y', 'EEEE MMMM d y'];
const NUMBERED_DAYS = { dayFirst: ['d M yy', 'd M y'], monthFirst: ['M d yy', 'M d y'] };
/** Two-digit years fall within fifty years of this. */
const CENTURY_MIDDLE = Date.UTC(2020, 0);

function dayToSeconds(day: string, order: keyof typeof NUMBERED_DAYS): number {
  const words = day
    .replace(/(?<=\d)(st|nd|rd|th)\b/i, '')
    .replace(/[-/.,\s]+/g, ' ')
    .trim();
  const patterns = /^\d\d? \d\d? \d+$/.test(words) ? NUMBERED_DAYS[order] : NAMED_DAYS;
  for (const pattern of patterns) {
    const date = parse(words, pattern, CENTURY_MIDDLE, { in: utc });
    if (date.getFullYear() >= 1000) return date.getTime() / 1000;
  }
  return NaN;
}

/** Unix seconds or NaN. Numbers count seconds, or thousandths and so on where seconds would pass the year 5000. */
function timeReader(order: keyof typeof NUMBERED_DAYS): (text: string) => number {
  const days = new Map<string, number>();
  return (text) => {
    if (/^(\d{4}-\d\d-\d\d([T ]\d\d:[\d:.,]+(Z|[-+][\d:]+)?)?|(19|20)\d\d[01]\d[0-3]\d)$/.test(text)) {
      return parseISO(text, { in: utc }).getTime() / 1000;
    }
    let seconds = toNumber(text);
    while (Math.abs(seconds) >= 1e11) seconds /= 1000;
    if (!Number.isNaN(seconds)) return seconds;

    const [, day = text, hour = 0, minute = 0, second = 0, half] = CLOCK.exec(text) ?? [];
    if (+hour > 24 || +minute > 59 || +second > 60) return NaN;
    if (!days.has(day)) days.set(day, dayToSeconds(day, order));
    const hours = half ? (+hour % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : +hour;
    return days.get(day)! + hours * 3600 + +minute * 60 + +second;
  };
}

/** In 1973. Smaller numbers are ids, counts or places in an order. */
export const EARLIEST_UNIX_TIME = 1e8;

export function looksLikeTime(text: string): boolean {
  const number = toNumber(text);
  if (!Number.isNaN(number)) return number >= EARLIEST_UNIX_TIME;
  return !Number.isNaN(timeReader('dayFirst')(text)) || !Number.isNaN(timeReader('monthFirst')(text));
}

/** A spreadsheet counts days from 1900. These are the years 1954 to 2063. */
const isSpreadsheetDay = (value: number): boolean => value >= 20_000 && value < 60_000;
const SPREADSHEET_DAY_OF_1970 = 25_569;

/** The column as a whole settles whether 01/02/2024 has its day or its month first. With dots it is the day. */
export function timesOf(table: Table, column: Column): Float64Array {
  const { values } = required(table, column, 'time');
  let times = values.map(timeReader('dayFirst'));
  if (times.every(isSpreadsheetDay)) times = times.map((day) => Math.round((day - SPREADSHEET_DAY_OF_1970) * 86_400));
  if (values.some((text) => /^\d\d?[-/ ]/.test(text))) {
    const monthFirst = values.map(timeReader('monthFirst'));
    const surplusFailures = times.filter(Number.isNaN).length - monthFirst.filter(Number.isNaN).length;
    const differing = times.findIndex((time, code) => !Object.is(time, monthFirst[code]));
    if (surplusFailures > 0) times = monthFirst;
    else if (surplusFailures === 0 && differing >= 0) {
      const advice =
        'could have its day or its month first, and the other dates do not settle it. Write dates as YYYY-MM-DD.';
      failAt(table, column, differing, (quoted) => `${quoted} ${advice}`);
    }
  }
  return byRow(table, column, times, (quoted) => `${quoted} is not a date or a Unix time.`);
}
