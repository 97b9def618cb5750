// Ten million rows with hubs, against a tenth of that.
import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sum } from '../src/core/arrays';
import type { Run } from '../src/core/studies/types';
import { LARGEST, shrunk, socialData } from './generate';
import { CLI, freshFolder, THREADS } from './programs';
import { printTable, printTargets, seconds } from './report';

/** The same at both sizes, so that the work compares. */
const FULL_USERS = 2000;

interface Step {
  wall: number;
  peakMiB: number;
  run?: Run;
}

/** With the memory of the command and its workers together, sampled twice a second. */
async function watched(args: string[]): Promise<Step> {
  console.error(`kith ${args.join(' ')}`);
  const [began, running] = [performance.now(), promisify(execFile)(process.execPath, [CLI, ...args, '--json'])];
  let peakMiB = 0;
  const timer = setInterval(() => {
    const all = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
    const own = all
      .map((line) => line.trim().split(/\s+/).map(Number))
      .filter((ids) => ids.slice(0, 2).includes(running.child.pid!));
    peakMiB = Math.max(peakMiB, Math.round(sum(own.map(([, , kib]) => kib)) / 1024));
  }, 500);
  const { stdout } = await running.finally(() => clearInterval(timer));
  const run = (JSON.parse(stdout) as { runs?: Run[] }).runs?.[0];
  return { wall: (performance.now() - began) / 1000, peakMiB: Math.max(peakMiB, run?.peakMiB ?? 0), run };
}

async function stepsOn(data: string): Promise<Record<string, Step>> {
  const training = ['--set=epochs=1', '--jobs=1', `--threads=${THREADS}`, `--full-users=${FULL_USERS}`];
  const out = ['--out', join(freshFolder(), 'a.svg')];
  const commands = {
    Import: ['inspect', data],
    'Explorer: communities': ['graph', data, ...out],
    "Explorer: a hub's hyperedges": ['graph', data, '--user=0', '--hyperedges', ...out],
    UPSI: ['run', data, '--models=upsi', ...training],
    HGATH: ['run', data, '--models=hgath', ...training],
  };
  const steps: Record<string, Step> = {};
  for (const [name, args] of Object.entries(commands))
    steps[name] = await watched([...args, '--workspace', freshFolder()]);
  return steps;
}

export async function scale(): Promise<void> {
  const [tenth, whole] = [await stepsOn(socialData(shrunk(0.1))), await stepsOn(socialData(LARGEST))];
  const row = (name: string, small: number, large: number, ...memory: string[]): string[] => [
    name,
    seconds(small),
    seconds(large),
    `${(large / small).toFixed(1)}×`,
    memory.join(' / '),
  ];
  const rows = Object.entries(whole).flatMap(([name, { wall, peakMiB, run }]) => [
    row(name, tenth[name].wall, wall, `${peakMiB} MiB`, ...(run ? [`${run.estimateMiB} MiB`] : [])),
    ...(['prepare', 'epoch', 'evaluate'] as const).flatMap((phase) =>
      run ? [row(`${name}: ${phase}`, tenth[name].run!.seconds![phase], run.seconds![phase])] : [],
    ),
  ]);
  printTable(['Step', '1M rows', '10M rows', 'Growth', 'Peak / estimated memory at 10M'], rows);
  const [small, large] = [tenth, whole].map((steps) => sum(Object.values(steps).map(({ wall }) => wall)));
  const peak = Math.max(...Object.values(whole).map(({ peakMiB }) => peakMiB));
  printTargets([
    ['Ten million rows take under 4 GiB', `${peak} MiB`, peak < 4096],
    ['They take at most 12 times as long as a tenth', `${(large / small).toFixed(1)}×`, large <= 12 * small],
  ]);
}
