// Kith's models beside the same ones in other libraries, on the same split, settings and threads.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatMetric } from '../src/core/text';
import type { Run } from '../src/core/studies/types';
import { exportedSplit, python, realData, runKith, runOf, THREADS } from './programs';
import type { KithStudy, PeerRun, Peers, Timed } from './programs';
import { atLeast, COST_HEAD, costOf, NDCG, printTable, printTargets, seconds, type Target } from './report';

const RATING = '--task rating --split random:60/20/20';
/** Kith's settings that the PyTorch peers do not have. */
const KITH_ONLY = ['stretch', 'activeOnly', 'refreshes', 'shortlist', 'popularity', 'prior', 'steps'];

function optionsOf({ settings }: Run): string[] {
  const shared = Object.entries(settings).filter(([key]) => !KITH_ONLY.includes(key));
  return [...shared.map(([key, value]) => `--${key}=${value}`), `--threads=${THREADS}`];
}

/** One run at a time, so that the reference model takes no thread from it. */
const alone = (data: string, model: string, options = ''): KithStudy =>
  runKith(realData(data), model, `--jobs 1 ${options}`);

function rowsOf(name: string, metric: string, programs: Record<string, Timed<Run | PeerRun>>): string[][] {
  return Object.entries(programs).map(([program, run]) => [
    name,
    program,
    ...costOf(run),
    formatMetric(run.result.metrics[metric]),
  ]);
}

export function againstPyTorch(peers: Peers): void {
  const [rows, targets]: [string[][], Target[]] = [[], []];
  for (const [model, data, options, more, metric] of [
    ['upsi', 'ciaodvd', '', '--variant=upsi', NDCG],
    ['upsi', 'formats/matlab-ascii', '', '--variant=upsi', NDCG],
    ['hgath', 'ciao', RATING, '--task=rating', 'rmse'],
  ]) {
    const study = alone(data, model, options);
    const [own, name] = [runOf(study, model), `${model} on ${data}`];
    const peer = python<PeerRun>(peers, join(peers.folder, `${model}.py`), [
      exportedSplit(study),
      ...optionsOf(own),
      more,
    ]);
    rows.push(...rowsOf(name, metric, { Kith: { result: own, wall: study.wall }, PyTorch: peer }));
    targets.push(
      atLeast(`${name}: an epoch`, 3, peer.result.seconds.epoch / own.seconds!.epoch),
      atLeast(`${name}: the whole command`, 3, peer.wall / study.wall),
      atLeast(`${name}: less memory in the training process`, 2, peer.result.peakMiB / own.peakMiB!),
      atLeast(
        `${name}: less memory, with the supervising process`,
        2,
        peer.result.peakMiB / (own.peakMiB! + study.peakMiB),
      ),
    );
  }
  printTable(['Work', 'In', ...COST_HEAD, 'NDCG or RMSE'], rows);
  printTargets(targets);
}

export function againstGeometric(peers: Peers): void {
  const [rows, targets]: [string[][], Target[]] = [[], []];
  for (const data of ['lastfm', 'ciao']) {
    for (const model of ['bpr', 'lightgcn']) {
      const study = alone(data, model, '--set epochs=8 --set patience=8');
      const [own, name] = [runOf(study, model), `${model} on ${data}`];
      const { batch, steps = Infinity } = own.settings as Record<string, number | undefined>;
      const split = exportedSplit(study);
      const training = readFileSync(join(split, 'train.tsv'), 'utf8').trimEnd().split('\n').length;
      const rowsInStep = Math.max(batch!, Math.ceil(training / steps));
      const peer = python<PeerRun>(peers, 'pyg.py', [split, ...optionsOf(own), `--batch=${rowsInStep}`]);
      rows.push(...rowsOf(name, NDCG, { Kith: { result: own, wall: study.wall }, 'PyTorch Geometric': peer }));
      targets.push(atLeast(`${name}: an epoch`, 3, peer.result.seconds.epoch / own.seconds!.epoch));
    }
  }
  printTable(['Work', 'In', ...COST_HEAD, 'NDCG'], rows);
  printTargets(targets);
}

/** Surprise has its defaults. Kith's `mf` stops after one epoch, and only counts if that reaches Surprise's RMSE. */
export function againstSurprise(peers: Peers): void {
  const [rows, targets]: [string[][], Target[]] = [[], []];
  for (const data of ['ciao', 'douban']) {
    for (const model of ['bias', 'mf']) {
      const study = alone(data, model, `${RATING} --set epochs=1`);
      const [own, name] = [runOf(study, model), `${model} on ${data}`];
      const peer = python<PeerRun>(peers, 'surprise_models.py', [
        exportedSplit(study),
        model,
        String(own.settings.dim ?? 0),
      ]);
      const isAsGood = own.metrics.rmse <= peer.result.metrics.rmse;
      for (const [program, { result, wall }] of Object.entries({
        Kith: { result: own, wall: study.wall },
        Surprise: peer,
      }))
        rows.push([name, program, seconds(result.seconds!.total), seconds(wall), formatMetric(result.metrics.rmse)]);
      targets.push(
        atLeast(
          `${name}: from rows in memory to the RMSE`,
          2,
          peer.result.seconds.total / own.seconds!.total,
          isAsGood,
        ),
        atLeast(`${name}: the whole command`, 2, peer.wall / study.wall, isAsGood),
      );
    }
  }
  printTable(['Work', 'In', 'From rows in memory', 'Whole command', 'RMSE'], rows);
  printTargets(targets);
}
