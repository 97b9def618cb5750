// Runs Kith's command line and the peers, and reads what they print.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Task } from '../src/core/data/protocol';
import type { Tasks } from '../src/core/models/contract';
import type { Run, Seconds } from '../src/core/studies/types';

export const THREADS = 2;
export const CLI = join(import.meta.dirname, '..', 'out', 'main', 'cli.js');
/** Makes a program print its peak memory in MiB as its last line. */
export const REPORT_MEMORY = `data:text/javascript,process.send??process.on('exit',()=>console.log(process.resourceUsage().maxRSS/1024))`;

const scratch = mkdtempSync(join(tmpdir(), 'kith-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export const freshFolder = (): string => mkdtempSync(join(scratch, 'x'));

export interface Timed<Result> {
  result: Result;
  /** From starting the program to its end. */
  wall: number;
}

export interface KithStudy extends Timed<{
  study: string;
  dataset: string;
  runs: (Run & { remarks: string[] })[];
}> {
  workspace: string;
  /** Of the process that supervises the runs. */
  peakMiB: number;
}

export interface PeerRun {
  bestEpoch: number;
  seconds: Seconds;
  peakMiB: number;
  metrics: Record<string, number>;
}

export function timed(command: string, args: string[], env = process.env): Timed<string> {
  const began = performance.now();
  const result = execFileSync(command, args, { env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
  return { result, wall: (performance.now() - began) / 1000 };
}

export function kith(...args: string[]): Timed<string> & { peakMiB: number } {
  const { result, wall } = timed(process.execPath, ['--import', REPORT_MEMORY, CLI, ...args]);
  const end = result.trimEnd().lastIndexOf('\n');
  return { result: result.slice(0, end), wall, peakMiB: Math.round(Number(result.slice(end))) };
}

export function realData(name: string): string {
  if (!process.env.KITH_DATASETS) throw new Error('Set KITH_DATASETS to the folder that holds the real datasets.');
  return join(process.env.KITH_DATASETS, name);
}

/** In a workspace of its own, so that nothing is cached. */
export function runKith(dataset: string, models: string, options = '', threads = THREADS): KithStudy {
  console.error(`kith run ${dataset} --models ${models} ${options} --threads ${threads}`);
  const workspace = freshFolder();
  const args = [
    '--models',
    models,
    ...options.split(' ').filter(Boolean),
    `--threads=${threads}`,
    '--workspace',
    workspace,
    '--json',
  ];
  const { result, ...cost } = kith('run', dataset, ...args);
  return { result: JSON.parse(result) as KithStudy['result'], ...cost, workspace };
}

export function modelsFor(task: Task): string[] {
  const { models } = JSON.parse(kith('models', '--json').result) as {
    models: { name: string; tasks: Tasks }[];
  };
  return models.filter(({ tasks }) => tasks[task]).map(({ name }) => name);
}

export const runOf = ({ result }: KithStudy, model: string): Run => result.runs.find((run) => run.model === model)!;

export function exportedSplit({ workspace, result }: KithStudy): string {
  const folder = freshFolder();
  kith('export', result.study, '--split', '--out', folder, '--workspace', workspace);
  return folder;
}

export interface Peers {
  /** With PyTorch, PyTorch Geometric, Surprise, scikit-learn and pandas. */
  python: string;
  /** Holds UPSI and HGATH in PyTorch, and their training loop. */
  folder: string;
}

/** Runs a script of `bench/peers`, or one by its whole path, and reads its last line. */
export function python<Result>(peers: Peers, script: string, args: string[]): Timed<Result> {
  console.error(script);
  // The first two, where set, slow PyTorch down.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined, PYTHONPATH: peers.folder };
  const { result, wall } = timed(peers.python, ['-B', resolve(import.meta.dirname, 'peers', script), ...args], env);
  return { result: JSON.parse(result.trim().split('\n').at(-1)!) as Result, wall };
}
