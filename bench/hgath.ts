import { formatMetric } from '../src/core/text';
import { realData, runKith, runOf } from './programs';
import { COST_HEAD, costOf, HR, NDCG, printTable, printTargets, scoresOf, type Target } from './report';

const RATING = '--task rating --split random:60/20/20';

export function epinions(): void {
  const tasks = [
    { task: 'rating', options: RATING, reference: 'bias', metrics: ['rmse', 'mae'] },
    { task: 'ranking', options: '', reference: 'popularity', metrics: [HR, NDCG] },
  ].map((each) => ({ ...each, study: runKith(realData('epinions'), `hgath,${each.reference}`, each.options) }));
  const rows = tasks.map(({ task, study, reference, metrics }) => [
    task,
    ...costOf({ result: runOf(study, 'hgath'), wall: study.wall }),
    ...['hgath', reference].map((model) => scoresOf(runOf(study, model), ...metrics)),
  ]);
  printTable(['HGATH on Epinions', ...COST_HEAD, 'HGATH', 'Reference'], rows);
  printTargets(
    tasks.map(({ task, study }): Target => {
      const peak = runOf(study, 'hgath').peakMiB!;
      return [
        `${task} takes under 10 minutes and 2 GiB`,
        `${study.wall.toFixed(0)} s, ${peak} MiB`,
        study.wall < 600 && peak < 2048,
      ];
    }),
  );
}

/** What it costs in accuracy to propagate seldom. */
export function shortcuts(): void {
  const trials = [
    { dataset: 'ciao', models: 'hgath', options: RATING, often: '--set refreshes=1000000', best: Math.min },
    {
      dataset: 'lastfm',
      models: 'hgath,mhcn,lightgcn',
      options: '',
      often: '--set refreshes=1000000 --set steps=1000000',
      best: Math.max,
    },
  ];
  const rows = trials.flatMap(({ dataset, models, options, often, best }) => {
    const both = [options, `${options} ${often}`].map((all) => runKith(realData(dataset), models, all));
    return models.split(',').map((model) => [
      `${model} on ${dataset}`,
      ...both.flatMap((study) => {
        const { epochs, seconds } = runOf(study, model);
        return [formatMetric(best(...epochs.map(({ validation }) => validation))), `${seconds!.epoch.toFixed(2)} s`];
      }),
    ]);
  });
  printTable(['Best validation score', 'By default', 'Epoch', 'In every batch', 'Epoch'], rows);
}
