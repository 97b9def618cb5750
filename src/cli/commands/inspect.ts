import { datasetLabel } from '../../core/data/dataset';
import { describeDataset, describeFile } from '../../core/data/describe';
import { readDataset } from '../../core/data/reading';
import { print, table } from '../output';
import type { CommonOptions } from '../session';

export function inspect(paths: string[], options: CommonOptions): void {
  const dataset = readDataset(paths);
  const { id, name, synthetic, summary } = dataset;
  const facts = describeDataset(summary).map(({ label, value, detail }) => [label, value, detail]);
  print(options, { id, name, synthetic, ...summary }, [
    datasetLabel(dataset),
    table([], facts),
    table(['file', 'holds', 'rows', 'columns'], summary.files.map(describeFile), [2]),
    summary.warnings.map((warning) => `Note: ${warning}`).join('\n'),
  ]);
}
