import { sum } from '../../arrays';
import { InputError } from '../../errors';
import { counted, formatCount } from '../../text';
import type { Dataset } from '../dataset';
import { holdsInteractions, holdsLinks, type Choice, type FileReading } from '../mapping';
import { assemble } from './assemble';
import type { Findings } from './findings';
import { kindByName, kindOf } from './kinds';
import { survey, type MappedLayout, type Survey } from './survey';
import { readTable, type Table } from './table';
import { hashOf, summarise } from './summary';
import { wordsOfFile } from './vocabulary';

export interface ReadingProgress {
  doing: string;
  fraction: number;
}

/** Of the time, roughly. The rest goes into sorting and merging. */
const SHARE_OF_READING = 0.7;

function noteReading(
  { name, header, preamble, declared, sheet }: MappedLayout,
  table: Table,
  { alerts, notes }: Findings,
): void {
  if (table.rows === 0) notes.push(`${name} has no rows.`);
  if (preamble > 0 && !header) notes.push(`Passed over ${counted(preamble, 'line')} of text at the top of ${name}.`);
  for (const [what, count] of Object.entries(table.passed))
    if (count > 0) notes.push(`Passed over ${counted(count, what)} in ${name}.`);
  if (sheet.isGrid && holdsInteractions(table.holds)) {
    notes.push(
      `${name} is a matrix. Its rows were read as ${table.roles[0]}s and its columns as ${table.roles[1]}s, numbered from 1.`,
    );
  }
  if (table.rows < (declared.rows ?? 0)) {
    alerts.push(
      `${name} announces ${counted(declared.rows!, 'row')} and has ${formatCount(table.rows)}. It may be cut short.`,
    );
  }
}

const UNUSED_KINDS = { interactions: 'other interactions', links: 'other links' } as Record<string, string | undefined>;

export async function readSurveyed(found: Survey, report?: (progress: ReadingProgress) => void): Promise<Dataset> {
  if (found.doubts.length > 0) throw found.doubts[0];
  const findings: Findings = { alerts: [], notes: [...found.notes] };
  const used = found.tables.filter(({ holds }) => holds !== 'unused');
  const total = sum(used.map(({ size }) => size)) / SHARE_OF_READING;
  const [tables, files]: [Table[], FileReading[]] = [[], []];
  let done = 0;
  for (const layout of used) {
    const { name, holds, roles, header, size } = layout;
    const table = await readTable(layout, (share) =>
      report?.({ doing: `Reading ${name}`, fraction: (done + share * size) / total }),
    );
    done += size;
    noteReading(layout, table, findings);
    if (table.rows > 0) tables.push(table);
    files.push({ name, holds, rows: table.rows, columns: roles, header });
  }
  const needed = used.some(({ holds }) => holdsInteractions(holds)) ? holdsInteractions : holdsLinks;
  if (!tables.some(({ holds }) => needed(holds))) {
    throw new InputError(`${used.find(({ holds }) => needed(holds))!.sheet.path} has no rows.`);
  }

  for (const layout of found.tables.filter((each) => !used.includes(each))) {
    files.push({ name: layout.name, holds: 'unused', reason: UNUSED_KINDS[kindOf(layout) ?? ''] });
  }
  for (const { name, reason, error } of found.unread) {
    files.push({ name, holds: 'unused', reason });
    const kind = kindByName(wordsOfFile(name));
    const isMissed =
      kind === 'links' ? !used.some(({ holds }) => holdsLinks(holds)) : kind === 'items' || kind === 'tags';
    if (isMissed)
      findings.notes.push(
        error ? `Left out a file that cannot be read. ${error.message}` : `Left out ${name}, which is ${reason}.`,
      );
  }
  report?.({ doing: 'Sorting and merging', fraction: SHARE_OF_READING });
  const rows = sum(tables.map((table) => (holdsInteractions(table.holds) ? table.rows : 0)));
  const data = assemble(tables, findings.notes);
  return {
    id: hashOf(data),
    name: found.name,
    synthetic: found.isSynthetic,
    summary: summarise(data, rows, files, findings),
    data,
  };
}

/** Reads folders, archives and files as one dataset. */
export async function readDataset(
  paths: string[],
  choices: Choice[] = [],
  report?: (progress: ReadingProgress) => void,
): Promise<Dataset> {
  return readSurveyed(await survey(paths, choices), report);
}
