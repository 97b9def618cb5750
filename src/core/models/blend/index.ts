import type { TrainingView } from '../../data/split';
import { defineModel, type Derive } from '../contract';
import { fitBiases } from '../shared/offsets';
import { Combiner, combinerTrainer } from './combiner';
import { examplesOf } from './examples';
import { Features } from './features';
import { opinionsOf } from './opinions';
import { REFERENCE } from './reference';
import { blendScorer } from './scorer';
import { blendSettings } from './settings';

/** A fold's embedding serves one seed once, so it is not worth keeping. */
const afresh: Derive = async (_name, _inputs, compute) => compute();

export const blend = defineModel({
  name: 'blend',
  label: 'Blend',
  summary: 'A small learned ranker over popularity, recency, co-rating, content, friends and an embedding.',
  colour: '#7A5CE0',
  tasks: { ranking: 'published', rating: 'published' },
  usesLinks: true,
  isHostBound: true,
  reference: REFERENCE,
  settings: blendSettings,
  defaults: {
    epochs: 8,
    patience: 3,
    negatives: 48,
    ranking: { batch: 128, lr: 0.01, epochs: 4 },
    rating: { dim: 16, hidden: 64, batch: 1024, lr: 0.003, l2: 0.0002 },
  },
  footprint: ({ examples, folds, negatives, hidden, dim }, { users, rows }) => ({
    user: 2,
    item: 3,
    pair: (40 + 3 * hidden) / dim,
    bytes: 120 * rows + 300 * Math.min(examples, rows + folds * users * negatives),
  }),
  async create(context, settings) {
    const { view, task, derive } = context;
    const biases = task === 'rating' ? await fitBiases(context) : undefined;
    const featuresOn = (rows: TrainingView, keep = afresh): Promise<Features> =>
      Features.of({ view: rows, opinions: biases && opinionsOf(rows, view, biases) }, settings.dim, keep);
    const signals = await featuresOn(view, derive);
    const combiner = new Combiner(context, signals.columns.length, settings.hidden);
    return {
      standIns: task === 'ranking' ? signals.standIns() : undefined,
      trainer: combinerTrainer(context, settings, combiner, () => examplesOf(context, settings, featuresOn)),
      scorer: () => blendScorer(signals, combiner, task),
    };
  },
});
