// The methods paragraph of a study, from what was really run.
import { describeFilters, parseSplit } from '../data/protocol';
import { CANDIDATE_INFO, isRanking, metricLabel, TASK_METRICS } from '../evaluation/metrics';
import { toLatex, toMarkdown } from '../figures/write/escape';
import type { Compared } from '../studies/comparison';
import {
  describeBackends,
  describeRemarks,
  describeSearch,
  describeSizes,
  describeSpread,
  fullLabel,
  sweptSettings,
} from '../studies/describe';
import { knownData } from '../studies/published';
import type { Study } from '../studies/types';
import { counted, formatCount, listed } from '../text';
import { citationOf, type Citation } from './citations';

function splitSentence({ protocol }: Study): string {
  const rule = parseSplit(protocol.split);
  const seed = `split seed ${protocol.splitSeed}`;
  switch (rule.kind) {
    case 'given':
      return `The split that came with the files was kept (${seed})`;
    case 'kfold':
      return `The rows were cut into ${rule.folds} random folds, and a tenth of each fold's training rows validated (${seed})`;
    case 'leave-one-out':
      return `Each user with at least three rows had one held out for validation and one for test, the latest where there are times (${seed})`;
    default: {
      const how = { random: 'at random', temporal: 'by time', 'per-user': 'within each user' }[rule.kind];
      return `The rows were split ${how}, ${rule.shares.join('/')}, into training, validation and test (${seed})`;
    }
  }
}

export function citationsOf({ study, comparison }: Compared): Citation[] {
  const names = [knownData(study) ?? '', ...comparison.rows.map(({ model }) => model.name)];
  return [...new Set(names.flatMap((name) => citationOf(name) ?? []))];
}

export function methodsOf({ study, comparison }: Compared, format: 'tex' | 'md'): string {
  const { dataset, protocol, runs, notes } = study;
  const { rows, metric } = comparison;
  const text = format === 'tex' ? toLatex : toMarkdown;
  const cited = (label: string, name = ''): string => {
    const key = citationOf(name)?.key;
    return text(label) + (!key ? '' : format === 'tex' ? `~\\cite{${key}}` : ` [@${key}]`);
  };
  const { users, items, interactions, links } = dataset.summary;
  const counts = [
    counted(users, 'user'),
    counted(items, 'item'),
    counted(interactions, 'interaction'),
    counted(links, 'link'),
  ];
  const families = new Map(
    rows.map(({ model }) => [model.name, cited(fullLabel({ ...model, label: model.family }), model.name)]),
  );
  const filters = describeFilters(protocol.filters);
  const swept = sweptSettings(comparison);
  const distinct = (field: 'seed' | 'version'): string[] => [...new Set(runs.map((run) => String(run[field])))];
  const unfinished = runs.filter(({ status }) => status !== 'done').length;
  const rest = [
    filters.length > 0 && `Before the split, the data was filtered: ${listed(filters)}.`,
    `${splitSentence(study)}, which gave ${describeSizes(study)}.`,
    `Models that train by epochs stopped early, and kept the epoch with the best validation ${metricLabel(TASK_METRICS[protocol.task].stopping)}.`,
    describeSearch(study) || 'Settings were not searched; the recipe lists them.',
    swept.length > 0 && `The study varied ${listed(swept)}, and reports every value.`,
    rows.some(({ model }) => model.links !== 'real') &&
      "The social models were also trained with the links removed, and with the links shuffled so that each user's degrees stay.",
    isRanking(metric)
      ? `${CANDIDATE_INFO[metric.candidates].method} Ties are averaged over their orders.`
      : 'Predictions were clipped to the scale of the training ratings.',
    `Models were trained with ${counted(distinct('seed').length, 'seed')} in Kith ${listed(distinct('version'))}, on the backend ${describeBackends(study)}.`,
    describeSpread(study, comparison),
    "Differences were tested by two-sided paired t-tests over test users, with the variance over seeds added where there are several, and Holm's correction.",
    unfinished > 0 && `Of ${counted(runs.length, 'run')}, ${formatCount(unfinished)} did not finish and are left out.`,
    ...describeRemarks(comparison),
    ...notes,
  ];
  const data = cited(
    dataset.synthetic ? `the synthetic dataset ${dataset.name}` : (knownData(study) ?? dataset.name),
    knownData(study),
  );
  const opening = `We compared ${listed([...families.values()])} in the ${protocol.task} task on ${data} (${listed(counts)}).`;
  return `${[opening, ...rest.flatMap((sentence) => (sentence ? text(sentence) : []))].join(' ')}\n`;
}
