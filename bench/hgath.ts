import { join } from 'node:path';
import { formatMetric } from '../src/core/text';
import { realData, runKith, runOf, runPeer } from './programs';
import { COST_HEAD, costOf, HR, NDCG, printTable, printTargets, scoresOf, type Target } from './report';

const RATING = '--task rating --split random:60/20/20';

export function hgathSpeed(python: string, peers: string): void {
  const study = runKith(realData('ciao'), 'hgath,bias', RATING);
  const [own, bias] = [{ result: runOf(study, 'hgath'), wall: study.wall }, runOf(study, 'bias')];
  const peer = runPeer(python, join(peers, 'hgath.py'), study, ['--task=rating']);
  const rows = Object.entries({ Kith: own, PyTorch: peer }).map(([name, run]) => [
    name,
    ...costOf(run),
    scoresOf(run.result, 'rmse', 'mae'),
  ]);
  printTable(['HGATH on Ciao in', ...COST_HEAD, 'RMSE / MAE'], rows);
  const ratio = peer.result.seconds.epoch / own.result.seconds!.epoch;
  printTargets([
    [
      "HGATH's RMSE is below that of bias",
      `${scoresOf(own.result, 'rmse')} against ${scoresOf(bias, 'rmse')}`,
      own.result.metrics.rmse < bias.metrics.rmse,
    ],
    ["An epoch is at least 2× as fast as PyTorch's", `${ratio.toFixed(1)}×`, ratio >= 2],
  ]);
}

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

/** What HGATH's two approximations cost in accuracy. */
export function shortcuts(): void {
  const best = (dataset: string, options: string, pick: (...values: number[]) => number): string[] => {
    const { epochs, seconds } = runOf(runKith(realData(dataset), 'hgath', options), 'hgath');
    return [formatMetric(pick(...epochs.map(({ validation }) => validation))), `${seconds!.epoch.toFixed(2)} s`];
  };
  const rows = ['', '--set refreshes=1000000'].map((option) => [
    option ? 'Every step' : 'Default',
    ...best('ciao', `${RATING} ${option}`, Math.min),
    ...best('lastfm', option, Math.max),
  ]);
  printTable(['Refreshes', 'Ciao, validation RMSE', 'Epoch', 'LastFM, validation NDCG', 'Epoch'], rows);

  const full = ['recall@10/full', 'ndcg@10/full', 'ndcg@25/full'];
  const studies = ['', '--set shortlist=100000'].map((option) =>
    runKith(realData('filmtrust'), 'hgath,consisrec,scan', option),
  );
  printTable(
    [`FilmTrust: ${full.join(', ')}`, 'Shortlist', 'Exact'],
    ['hgath', 'consisrec', 'scan'].map((model) => [
      model,
      ...studies.map((study) => scoresOf(runOf(study, model), ...full)),
    ]),
  );
}
