import type { Run } from '../src/core/studies/types';
import { formatMetric } from '../src/core/text';
import type { PeerRun, Timed } from './programs';

export const [HR, NDCG, FULL] = ['hr@10/sampled99', 'ndcg@10/sampled99', 'ndcg@10/full'];

export const seconds = (time: number): string => `${time.toFixed(time < 10 ? 2 : 1)} s`;

export function printTable(head: string[], rows: string[][]): void {
  for (const cells of [head, head.map(() => '---'), ...rows]) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}

export const scoresOf = ({ metrics }: Pick<Run, 'metrics'>, ...names: string[]): string =>
  names.map((name) => formatMetric(metrics[name])).join(' / ');

export const COST_HEAD = ['Epoch', 'Whole command', 'Best epoch', 'Peak memory'];

export function costOf({ result, wall }: Timed<Run | PeerRun>): string[] {
  return [seconds(result.seconds!.epoch), seconds(wall), String(result.bestEpoch), `${result.peakMiB} MiB`];
}

export type Target = [target: string, measured: string, isMet: boolean];

export function atLeast(name: string, least: number, ratio: number, isAsAccurate = true): Target {
  return [
    `${name}: ${least}×`,
    `${ratio.toFixed(2)}×${isAsAccurate ? '' : ', less accurate'}`,
    ratio >= least && isAsAccurate,
  ];
}

/** A missed target fails the command. */
export function printTargets(targets: Target[]): void {
  printTable(
    ['Target', 'Measured', 'Met'],
    targets.map(([target, measured, isMet]) => [target, measured, isMet ? 'yes' : 'NO']),
  );
  if (targets.some(([, , isMet]) => !isMet)) process.exitCode = 1;
}
