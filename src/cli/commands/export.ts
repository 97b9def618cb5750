import { resolve } from 'node:path';
import { Desk } from '../../core/desk';
import { writeSplit } from '../../core/data/split-files';
import { InputError } from '../../core/errors';
import { metricName } from '../../core/evaluation/metrics';
import { requireTop } from '../../core/explain/types';
import { STUDY_FIGURES, type StudyFigureName } from '../../core/figures/study';
import { formatOfPath, requirePlot, writePlot } from '../../core/figures/write';
import type { Service } from '../../core/service';
import type { View } from '../../core/studies/comparison';
import type { Study } from '../../core/studies/types';
import { listed } from '../../core/text';
import { writeOut } from '../../core/writing';
import { print } from '../output';
import { withService, type CommonOptions } from '../session';
import { stylingOf, type StylingOptions } from '../styling';

export interface ExportOptions extends CommonOptions, StylingOptions, View {
  figure?: StudyFigureName;
  table?: boolean;
  recipe?: boolean;
  bundle?: boolean;
  archive?: boolean;
  split?: boolean;
  recommendations?: boolean;
  run?: string;
  top: number;
  out: string;
}

/** Of one run, or of each model's first. */
async function writeRecommendations(
  { workspace }: Service,
  study: Study,
  { run, top, out, threads }: ExportOptions,
): Promise<void> {
  if (run !== undefined && !study.runs.some(({ id }) => id === run))
    throw new InputError(`Study ${study.id} has no run ${run}.`);
  requireTop(top);
  const done = study.runs.filter(({ status, requested, role }) => status === 'done' && requested && role !== 'trial');
  const runs = run ? [run] : [...Map.groupBy(done, ({ model }) => model).values()].map(([{ id }]) => id);
  const { LoadedRuns } = await import('../../core/explain/runs');
  await new LoadedRuns(workspace, (id) => workspace.datasets.load(id), threads).writeRecommendations(
    runs,
    top,
    resolve(out),
  );
}

const KINDS = ['figure', 'table', 'recipe', 'bundle', 'archive', 'split', 'recommendations'] as const;

/** Returns the files that it wrote, unless that is only `out`. */
async function writeKind(
  kind: (typeof KINDS)[number],
  service: Service,
  study: Study,
  options: ExportOptions,
): Promise<string[] | void> {
  const { workspace } = service;
  const { out, metric, against } = options;
  const view = { metric, against };
  switch (kind) {
    case 'figure': {
      const [figure, [data]] = [STUDY_FIGURES[options.figure!], await service.compare([study.id], view)];
      const slices =
        figure.readsSlices && (await new Desk(workspace).slices(study.id, metricName(data.comparison.metric)));
      return writePlot(requirePlot(options.figure!, figure, { ...data, slices }), stylingOf(options), out);
    }
    case 'table': {
      const { renderResults, TABLE_FORMATS } = await import('../../core/report');
      return writeOut(out, await renderResults(workspace, study, view, formatOfPath(out, TABLE_FORMATS)));
    }
    case 'recipe':
      formatOfPath(out, ['yaml', 'yml']);
      return writeOut(out, (await import('../../core/report')).recipeFile(study));
    case 'bundle': {
      const { writeBundle } = await import('../../core/report/bundle');
      return writeBundle(workspace, { study: study.id, folder: out, view, styling: stylingOf(options) });
    }
    case 'archive':
      formatOfPath(out, ['kith']);
      return (await import('../../core/archive/write')).writeArchive(workspace, study.id, out);
    case 'split':
      return writeSplit(workspace.datasets.load(study.dataset.id).data, study.protocol, out);
    case 'recommendations':
      return writeRecommendations(service, study, options);
  }
}

export function write(id: string, options: ExportOptions): Promise<void> {
  const kinds = KINDS.filter((kind) => options[kind]);
  if (kinds.length !== 1) {
    throw new InputError(
      `Say what to export, with one of ${listed(
        KINDS.map((kind) => `--${kind}`),
        'or',
      )}.`,
    );
  }
  const out = resolve(options.out);
  return withService(options, async (service) => {
    const files = (await writeKind(kinds[0], service, service.study(id), { ...options, out })) ?? [out];
    print(options, { files }, [files.join('\n')]);
  });
}
