import { resolve } from 'node:path';
import { writeSplit } from '../../core/data/split-files';
import { InputError } from '../../core/errors';
import type { FigureName } from '../../core/figures';
import { print } from '../output';
import { withService, type CommonOptions } from '../session';

export interface ExportOptions extends CommonOptions {
  figure?: FigureName;
  split?: boolean;
  metric?: string;
  out: string;
}

export function write(id: string, options: ExportOptions): Promise<void> {
  const { figure, split, metric } = options;
  if (!figure && !split) throw new InputError('Say what to export: --figure NAME or --split.');
  const out = resolve(options.out);
  return withService(options, async (service) => {
    const { dataset, protocol } = service.study(id);
    if (figure) await service.exportFigure(id, figure, metric, out);
    const files = figure ? [out] : writeSplit(service.workspace.datasets.load(dataset.id).data, protocol, out);
    print(options, { files }, [files.join('\n')]);
  });
}
