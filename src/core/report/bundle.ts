// All that a results section needs of a study, in one folder.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Desk } from '../desk';
import { InputError } from '../errors';
import { metricName } from '../evaluation/metrics';
import { STUDY_FIGURES } from '../figures/study';
import { FIGURE_FORMATS } from '../figures/styling';
import { renderPlot } from '../figures/write';
import type { Workspace } from '../store/workspace';
import { compareAll } from '../studies/comparison';
import type { Tasks } from '../tasks/protocol';
import { writeFolder } from '../writing';
import { recipeFile, tableOf } from '.';
import { citationsOf, methodsOf } from './methods';
import { reachTable, TABLE_FORMATS } from './table';
import { renderTable } from './table-formats';

/** Returns the files' paths. Nothing is written until all of them are made. */
export async function writeBundle(
  workspace: Workspace,
  { study: id, folder, view, styling }: Tasks['export bundle']['needs'],
): Promise<string[]> {
  if (existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith('.'))) {
    throw new InputError(`${folder} is not empty. A bundle goes into a new folder, so that it overwrites nothing.`);
  }
  const [study, desk] = [workspace.studies.get(id), new Desk(workspace)];
  const [compared] = compareAll([study], view, (run) => workspace.runs.read(run, 'users'));
  const tables = { results: tableOf(workspace, study, view), reach: reachTable(study, await desk.reach(id)) };
  const data = { ...compared, slices: await desk.slices(id, metricName(compared.comparison.metric)) };
  const files = new Map<string, string | Buffer>([
    ['study.yaml', recipeFile(study)],
    ['methods.tex', methodsOf(compared, 'tex')],
    ['methods.md', methodsOf(compared, 'md')],
    [
      'references.bib',
      citationsOf(compared)
        .map(({ bibtex }) => bibtex)
        .join('\n'),
    ],
  ]);
  for (const [name, table] of Object.entries(tables)) {
    for (const format of TABLE_FORMATS) files.set(`tables/${name}.${format}`, await renderTable(table, format));
  }
  for (const [name, figure] of Object.entries(STUDY_FIGURES)) {
    const plot = figure.build(data);
    if (plot)
      for (const format of FIGURE_FORMATS)
        files.set(`figures/${name}.${format}`, await renderPlot(plot, styling, format));
  }
  await writeFolder(folder, files);
  return [...files.keys()].map((name) => join(folder, name));
}
