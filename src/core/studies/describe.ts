// How a study reads, in the window, on the command line and under a figure.
import { NO_GPU } from '../devices/types';
import { datasetLabel } from '../data/dataset';
import { describeFilters, foldsOf, isSampled } from '../data/protocol';
import type { ModelInfo, Remark } from '../models/contract';
import { counted, formatCount, formatGain, formatMetric, formatRelative, listed } from '../text';
import type { Estimate } from '../evaluation/statistics';
import type { Comparison, Gain } from './comparison';
import { variedKeys, type Run, type Study } from './types';

export function describeProtocol({ dataset, protocol, runs }: Study): string {
  const seeds = new Set(runs.map(({ seed }) => seed)).size;
  const split = protocol.splitSeed === 0 ? protocol.split : `${protocol.split}, split seed ${protocol.splitSeed}`;
  const sample = isSampled(protocol, dataset.summary.users)
    ? [`full ranking of ${counted(protocol.fullUsers!, 'sampled user')}`]
    : [];
  return [datasetLabel(dataset), ...describeFilters(protocol.filters), split, ...sample, counted(seeds, 'seed')].join(
    ' · ',
  );
}

export function runLabel(run: Run, { runs }: Study): string {
  const { model, settings, links, role, seed, fold } = run;
  const own = runs.filter((other) => other.model === model && (other.role === 'trial') === (role === 'trial'));
  if (role === 'trial') return `${model}, trial ${1 + own.findIndex(({ id }) => id === run.id)}`;
  const varied = variedKeys(own).map((key) => `${key}=${settings[key]}`);
  const [hasSeeds, hasFolds] = [runs.some((each) => each.seed > 0), runs.some((each) => each.fold > 0)];
  return [
    model,
    ...varied,
    links !== 'real' && `links ${links}`,
    hasSeeds && `seed ${seed}`,
    hasFolds && `fold ${fold + 1}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** With what must be said of the model. */
export function fullLabel({ label, remarks }: ModelInfo): string {
  return remarks.length > 0 ? `${label} (${remarks.join(', ')})` : label;
}

export const REMARKS: Record<Remark, string> = {
  adapted: 'published for the other task, and trained here with the loss of this one',
  reconstructed: "built from a description, so its formula and defaults are Kith's",
};

export function describeRemarks({ rows }: Comparison): string[] {
  const used = new Set(rows.flatMap(({ model }) => model.remarks));
  return [...used].map((remark) => `${remark[0].toUpperCase()}${remark.slice(1)}: ${REMARKS[remark]}.`);
}

export function describeSizes({ sizes, protocol }: Pick<Study, 'sizes' | 'protocol'>): string {
  return `${listed(Object.entries(sizes).map(([part, rows]) => `${formatCount(rows)} ${part}`))} rows${foldsOf(protocol) > 1 ? ' in a fold' : ''}`;
}

export function formatEstimate({ mean, margin }: Estimate): string {
  return margin === null ? formatMetric(mean) : `${formatMetric(mean)} ± ${formatMetric(margin)}`;
}

export function formatInterval({ gain, margin }: Gain): string {
  return margin === null ? formatGain(gain) : `${formatGain(gain)} ± ${formatMetric(margin)}`;
}

export function describeStep({ model, base }: Gain, labelOf = ({ label }: ModelInfo): string => label): string {
  return `${base.label} → ${labelOf(model)}`;
}

export function describeComponents({ components }: Gain): string {
  return components.length > 2 ? `${components.length} components` : components.join(' + ');
}

export function describePublished({ published, rows }: Comparison): string {
  const quoted = rows.filter(({ model }) => published?.values[model.key] !== undefined);
  return quoted.map(({ model }) => `${model.label}: ${published!.values[model.key]}`).join('; ');
}

export function sweptSettings({ rows }: Pick<Comparison, 'rows'>): string[] {
  return [...new Set(rows.flatMap(({ model }) => Object.keys(model.varied)))];
}

function formatP(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
}

export function describeTest({ p, effect, relative }: Gain): string {
  return [
    relative !== null && formatRelative(relative),
    formatP(p),
    effect !== null && `d = ${effect.toFixed(2).replace('-', '−')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeSpread({ protocol }: Study, { rows }: Pick<Comparison, 'rows'>): string {
  const units = rows.some(({ seeds }) => seeds > 1) ? 'seeds' : foldsOf(protocol) > 1 && 'folds';
  return units ? `Scores are the mean ± its 95% interval over ${units}.` : '';
}

export function describeIntervals(study: Study, comparison: Comparison): string {
  const hasSeeds = comparison.rows.some(({ seeds }) => seeds > 1);
  const scope = hasSeeds ? 'and seeds.' : 'only. Run several seeds before you report a small one.';
  const tests = `Verdicts are paired t-tests at 5%${comparison.gains.length > 1 ? `, with Holm's correction for ${comparison.gains.length} comparisons` : ''}.`;
  return `${describeSpread(study, comparison)} Differences have a 95% interval over test users ${scope} ${tests}`.trim();
}

/** For each model that was trained without its links and with shuffled ones, whether the real ones helped. */
export function describeNetwork({ gains, against }: Comparison): string[] {
  const controls = against ? [] : gains.filter(({ model }) => model.links !== 'real');
  return [...Map.groupBy(controls, ({ base }) => base.label)].flatMap(([label, own]) => {
    const [removed, shuffled] = ['removed', 'shuffled'].map(
      (links) => own.find(({ model }) => model.links === links)?.verdict,
    );
    if (!removed || !shuffled) return [];
    if (removed === 'better') return `The network hurts ${label}: it does better without links.`;
    if (removed === 'within noise')
      return `No help from the network shows for ${label}: removing the links makes a difference within noise.`;
    return shuffled === 'worse'
      ? `The network helps ${label}: it does worse both without links and with shuffled ones.`
      : `${label} does worse without links, but not clearly worse with shuffled ones, so who is linked to whom is not shown to matter.`;
  });
}

export function describeSearch({ runs }: Study): string {
  const trials = Map.groupBy(
    runs.filter(({ role }) => role === 'trial'),
    ({ model }) => model,
  );
  const [budget] = trials.values();
  return budget
    ? `Each model with settings to tune had ${counted(budget.length, 'trial')} of a random search, the first with its defaults, and kept the best on validation.`
    : '';
}

/** Such as "cuda (NVIDIA T4)". */
export function describeBackend({ backend, device }: Run): string {
  return device ? `${backend} (${device})` : backend;
}

/** Where the runs that have started were trained, with the models if that differs. Empty if none has. */
export function describeBackends({ runs }: Study): string {
  const started = runs.filter(({ status, device }) => status === 'done' || device);
  const groups = [...Map.groupBy(started, describeBackend)];
  const modelsOf = (own: Run[]): string => listed([...new Set(own.map(({ model }) => model))]);
  return groups.map(([backend, own]) => (groups.length > 1 ? `${backend} for ${modelsOf(own)}` : backend)).join('; ');
}

/** Why `auto` took each model's backend, on a machine where it had a choice. */
export function describeChoices({ runs }: Study): string[] {
  const chosen = runs.filter(({ choice }) => choice && choice !== NO_GPU);
  return [...new Set(chosen.map(({ model, backend, choice }) => `${model} took ${backend}: ${choice}.`))];
}
