// Proposes a mapping from the start of each file, and says where it is in doubt.
import { statSync } from 'node:fs';
import { basename, dirname, parse, resolve } from 'node:path';
import { InputError } from '../../errors';
import { listed } from '../../text';
import { READABLE } from '../formats';
import { Doubt, flawOf, HOLDINGS, holdsInteractions, holdsLinks, isList, plainRole } from '../mapping';
import type { Choice, Holding, Preview, Role, TablePreview } from '../mapping';
import { proposeColumns } from './columns';
import { overlap } from './evidence';
import { TOO_DEEP, gather, isNamedBy, type Unread } from './gather';
import { findHoldings, mainOf } from './holdings';
import { kindByName } from './kinds';
import type { Layout } from './layout';
import { wordsOfFile } from './vocabulary';

export interface MappedLayout extends Layout {
  holds: Holding;
  roles: Role[];
}

export interface Survey {
  name: string;
  isSynthetic: boolean;
  tables: MappedLayout[];
  unread: Unread[];
  /** Nothing is read until these are settled. */
  doubts: InputError[];
  notes: string[];
}

function nameOf(paths: string[]): string {
  const path = resolve(paths[0]);
  if (statSync(path).isDirectory()) return basename(path);
  return paths.length === 1 ? parse(path.replace(/\.gz$/i, '')).name : basename(dirname(path));
}

function choicesByLayout(layouts: Layout[], unread: Unread[], choices: Choice[]): Map<Layout, Choice> {
  const chosen = new Map<Layout, Choice>();
  for (const choice of choices) {
    const exact = layouts.filter(({ name }) => name === choice.file);
    const named = exact.length > 0 ? exact : layouts.filter(({ name }) => isNamedBy(name, choice));
    const failed = unread.find(({ name }) => isNamedBy(name, choice));
    if (named.length === 0 && failed && choice.holds === 'unused') continue;
    if (named.length === 0 && failed) throw failed.error ?? new InputError(`${failed.name} is ${failed.reason}.`);
    if (named.length !== 1) {
      const names = listed(
        (named.length > 0 ? named : layouts).slice(0, 20).map(({ name }) => name),
        'or',
      );
      throw new InputError(`"${choice.file}" does not name one table. Use ${names}.`);
    }
    chosen.set(named[0], { ...chosen.get(named[0]), ...choice });
  }
  return chosen;
}

/** A file that cannot be read fails the dataset if its name says that it belongs, or if nothing else could be read. */
function requireReadable(paths: string[], unread: Unread[], holdings: Holding[], choices: Choice[]): void {
  const [hasInteractions, hasLinks] = [holdings.some(holdsInteractions), holdings.some(holdsLinks)];
  for (const { name, error } of unread) {
    if (choices.some((choice) => isNamedBy(name, choice))) continue;
    const kind = kindByName(wordsOfFile(name));
    const belongs = kind === 'interactions' || (kind === 'links' && !hasLinks);
    if (error && (belongs || (!hasInteractions && !hasLinks) || paths.length > 1)) throw error;
    if (!hasInteractions && kind === 'interactions')
      throw new InputError(`Kith cannot read ${name}. It reads ${READABLE}.`);
  }
}

/** Without a header, the first column is taken for the user. The links may say otherwise. */
function doubtOfOrder({ name, header, holds, roles, columns }: MappedLayout, links: MappedLayout): Doubt[] {
  const [user, item] = [roles.indexOf('user'), roles.indexOf('item')];
  const trusters = links.columns[links.roles.indexOf('truster')];
  if (
    header ||
    item < 0 ||
    !trusters ||
    overlap(columns[user], trusters) > 0.05 ||
    overlap(columns[item], trusters) < 0.5
  )
    return [];
  const problem = `In ${name}, column ${item + 1} has the ids of ${links.name}, so it could be the user.`;
  return [
    new Doubt(
      problem,
      ...[roles.with(user, 'item').with(item, 'user'), roles].map((order) => ({ file: name, holds, columns: order })),
    ),
  ];
}

export async function survey(paths: string[], choices: Choice[] = []): Promise<Survey> {
  const { layouts, unread, isSynthetic } = await gather(paths, choices);
  const chosen = choicesByLayout(layouts, unread, choices);
  const settled = new Map([...chosen].flatMap(([layout, { holds }]) => (holds ? [[layout, holds] as const] : [])));
  const { of: holdings, notes, ...found } = findHoldings(layouts, settled);
  const doubts: InputError[] = found.doubts;
  requireReadable(paths, unread, [...holdings.values()], choices);

  const main = mainOf(holdings);
  const map = (layout: Layout, mainRoles?: Role[]): MappedLayout => {
    const [holds, file, given] = [holdings.get(layout)!, layout.name, chosen.get(layout)?.columns];
    if (holds === 'unused') return { ...layout, holds, roles: [] };
    if (given && given.length > Math.max(layout.width, 2))
      throw new InputError(`${file} has only ${layout.width} columns.`);
    // A short test file tells less than its training file.
    const isAlike =
      layout.header?.join() === main?.header?.join() && (layout.width === main?.width || mainRoles?.some(isList));
    const known = given ?? (holdsInteractions(holds) && isAlike ? mainRoles : undefined);
    const proposal = known
      ? undefined
      : proposeColumns(layout, holds, main?.header?.[mainRoles?.indexOf('item') ?? -1]);
    const roles = known ?? proposal!.roles;
    const flaw = layout.rows.length > 0 && flawOf(holds, roles);
    if (flaw)
      doubts.push(new InputError(`${layout.sheet.path} ${flaw}${given ? '' : ' Check its header and its separator.'}`));
    if (layout.isHeaderInDoubt) {
      doubts.push(
        new Doubt(
          `The first row of ${file} could be a header or data.`,
          { file, header: true },
          { file, header: false },
        ),
      );
    }
    for (const { problem, otherwise } of proposal?.doubts ?? []) {
      doubts.push(
        new Doubt(`In ${file}, ${problem}`, ...[roles, otherwise].map((columns) => ({ file, holds, columns }))),
      );
    }
    notes.push(...(proposal?.notes ?? []).map((note) => `In ${file}, ${note}`));
    return { ...layout, holds, roles };
  };
  const first = main && map(main);
  const tables = layouts.map((layout) => (layout === main ? first! : map(layout, first?.roles)));

  const links = tables.find(({ holds }) => holdsLinks(holds));
  if (first && links && doubts.length === 0 && !chosen.get(main)?.columns) doubts.push(...doubtOfOrder(first, links));
  const isRated = ({ roles }: MappedLayout): boolean => roles.map(plainRole).includes('rating');
  const odd = tables.find(
    (table) => holdsInteractions(table.holds) && table.rows.length > 0 && isRated(table) !== isRated(first!),
  );
  if (odd) {
    const [rated, unrated] = isRated(odd) ? [odd, first!] : [first!, odd];
    const asCounts = {
      file: rated.name,
      holds: rated.holds,
      columns: rated.roles.map((role) => (role === 'rating' ? 'unused' : role)),
    };
    doubts.push(
      new Doubt(
        `${rated.name} has ratings and ${unrated.name} has none.`,
        { file: odd.name, holds: 'unused' },
        asCounts,
      ),
    );
  }
  if (!first && !links) {
    const advice =
      layouts.length > 0
        ? 'Name the file "ratings", or give it a header such as user,item,rating.'
        : `Kith reads ${READABLE}.`;
    const deep = unread.find(({ reason }) => reason === TOO_DEEP);
    const problem = `Found no ratings in ${listed(paths)}. ${deep ? `${deep.name} is ${TOO_DEEP}.` : advice}`;
    if (layouts.length === 0) throw new InputError(problem);
    doubts.push(new Doubt(problem, { file: layouts[0].name, holds: 'interactions' }));
  }
  return { name: nameOf(paths), isSynthetic, tables, unread, doubts, notes };
}

const SHOWN = { rows: 5, columns: 30, letters: 60 };

export function previewOf({ name, tables }: Survey, errors: Error[]): Preview {
  const previews = tables.map((table): TablePreview => {
    const { holds, roles, header, rows, sheet, declared } = table;
    const proposals = HOLDINGS.map((each) => [each, each === holds ? roles : proposeColumns(table, each).roles]);
    return {
      name: table.name,
      holds,
      columns: roles,
      header,
      sample: rows
        .slice(0, SHOWN.rows)
        .map((cells) => cells.slice(0, header?.length ?? SHOWN.columns).map((cell) => cell.slice(0, SHOWN.letters))),
      isHeaderOpen: sheet.header === undefined && !declared.header,
      proposals: Object.fromEntries(proposals) as TablePreview['proposals'],
    };
  });
  return {
    name,
    tables: previews,
    problems: errors.map((error) => (error instanceof Doubt ? error.problem : error.message)),
  };
}
