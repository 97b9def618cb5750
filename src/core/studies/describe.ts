// How a study reads, in the window, on the command line and under a figure.
import { datasetLabel } from '../data/dataset';
import { counted, formatCount, formatGain, formatMetric, listed } from '../text';
import type { Comparison, Estimate, Gain } from './comparison';
import type { Study } from './types';

export function describeProtocol({ dataset, protocol, runs }: Study): string {
  const seeds = new Set(runs.map(({ seed }) => seed)).size;
  const split = protocol.splitSeed === 0 ? protocol.split : `${protocol.split}, split seed ${protocol.splitSeed}`;
  return [datasetLabel(dataset), split, counted(seeds, 'seed')].join(' · ');
}

export function describeSizes({ sizes }: Study): string {
  return `${listed(Object.entries(sizes).map(([part, rows]) => `${formatCount(rows)} ${part}`))} rows`;
}

export function formatEstimate({ mean, deviation }: Estimate): string {
  return deviation === null ? formatMetric(mean) : `${formatMetric(mean)} ± ${formatMetric(deviation)}`;
}

export function formatInterval({ gain, margin }: Gain): string {
  return margin === null ? formatGain(gain) : `${formatGain(gain)} ± ${formatMetric(margin)}`;
}

export function describeStep({ model, base }: Gain): string {
  return `${base.label} → ${model.label}`;
}

export function describeComponents({ components }: Gain): string {
  return components.length > 2 ? `${components.length} components` : components.join(' + ');
}

export function describePublished({ published, rows }: Comparison): string {
  const quoted = rows.filter(({ model }) => published?.values[model.name] !== undefined);
  return quoted.map(({ model }) => `${model.label} ${published!.values[model.name]}`).join(', ');
}

export function describeIntervals({ rows }: Comparison): string {
  return rows.some(({ seeds }) => seeds > 1)
    ? 'Scores are the mean ± standard deviation over seeds. Gains have a 95% interval over test users and seeds.'
    : 'Gains have a 95% interval over test users only. Run several seeds before you report a small one.';
}
