import { metricName } from '../../core/evaluation/metrics';
import { print } from '../output';
import { report } from '../report';
import { withService, type CommonOptions } from '../session';

export function compare(id: string, options: CommonOptions & { metric?: string }): Promise<void> {
  return withService(options, async (service) => {
    const comparison = await service.compare(id, options.metric);
    const study = service.study(id);
    const { metric, rows, gains, published } = comparison;
    const result = {
      study: study.id,
      dataset: study.dataset.id,
      protocol: study.protocol,
      notes: study.notes,
      models: rows.map((row) => ({ ...row, model: row.model.name, remarks: row.model.remarks })),
      metric: metricName(metric),
      gains: gains.map((gain) => ({ ...gain, model: gain.model.name, base: gain.base.name })),
      published,
      runs: study.runs,
    };
    print(options, result, report(study, comparison));
  });
}
