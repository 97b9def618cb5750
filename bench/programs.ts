// Runs Kith's command line and the PyTorch peer, and reads what they print.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Run, Seconds } from '../src/core/studies/types';

const CLI = join(import.meta.dirname, '..', 'out', 'main', 'cli.js');
const scratch = mkdtempSync(join(tmpdir(), 'kith-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export const freshFolder = (): string => mkdtempSync(join(scratch, 'x'));

export interface Timed<Result> {
  result: Result;
  /** From starting the program to its end. */
  wall: number;
}

export interface KithStudy extends Timed<{ study: string; runs: Run[] }> {
  workspace: string;
}

export interface PeerRun {
  bestEpoch: number;
  seconds: Seconds;
  peakMiB: number;
  metrics: Record<string, number>;
}

function timed(command: string, args: string[], env = process.env): Timed<string> {
  const began = performance.now();
  const result = execFileSync(command, args, { env, encoding: 'utf8', stdio: 'pipe' });
  return { result, wall: (performance.now() - began) / 1000 };
}

/** In a workspace of its own, so that nothing is cached. */
export function runKith(dataset: string, models: string, threads: number): KithStudy {
  console.error(`Kith: ${models} on ${dataset}, ${threads} threads`);
  const workspace = freshFolder();
  const options = ['--models', models, '--threads', String(threads), '--workspace', workspace, '--json'];
  const { result, wall } = timed(process.execPath, [CLI, 'run', dataset, ...options]);
  return { result: JSON.parse(result) as KithStudy['result'], wall, workspace };
}

/** On the split of a study of Kith's, with the settings of its first run. */
export function runPeer(
  python: string,
  script: string,
  { workspace, result }: KithStudy,
  threads: number,
): Timed<PeerRun> {
  console.error(`PyTorch: the same split, ${threads} threads`);
  const split = freshFolder();
  timed(process.execPath, [CLI, 'export', result.study, '--split', '--out', split, '--workspace', workspace]);
  const [{ model, settings }] = result.runs;
  const shared = Object.entries(settings).filter(([key]) => key !== 'stretch' && key !== 'activeOnly');
  const options = [['variant', model], ['threads', threads], ...shared].map(([key, value]) => `--${key}=${value}`);
  // These two, where set, slow PyTorch down.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const { result: output, wall } = timed(python, ['-B', script, split, ...options], env);
  return { result: JSON.parse(output.trim().split('\n').at(-1)!) as PeerRun, wall };
}
