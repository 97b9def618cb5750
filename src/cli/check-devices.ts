// Checks and times every backend against simd. It needs no workspace and no network, so it can be packed for another machine.
import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { Command } from 'commander';
import { protocolOf } from '../core/data/protocol';
import { readDataset } from '../core/data/reading';
import { nodeFor } from '../core/devices/adapters';
import { examine } from '../core/devices/examine';
import type { DeviceReport } from '../core/devices/types';
import type { BackendName } from '../core/engine/backend-names';
import { useBackend } from '../core/engine/backends';
import { findModel } from '../core/models/registry';
import { trainRun } from '../core/studies/training';
import type { RunOutcome } from '../core/studies/types';
import { formatMetric } from '../core/text';
import { commaList, wholeNumber } from './arguments';
import { table } from './output';

interface Options {
  models: string[];
  backends: BackendName[];
  epochs: number;
  fullUsers: number;
  /** Set in the process of one backend. */
  on?: BackendName;
}

interface Checked {
  report: DeviceReport;
  runs: Pick<RunOutcome, 'metrics' | 'seconds'>[];
}

const MOST_GAP = 0.01;
const SHOWN = 'ndcg@10/sampled99';

async function check(paths: string[], { on, models, epochs, fullUsers }: Required<Options>): Promise<Checked> {
  const checked: Checked = { report: await examine(on), runs: [] };
  if (!checked.report.available) return checked;
  await (await useBackend(on)).setThreads(availableParallelism());
  const { data, summary } = await readDataset(paths);
  for (const model of models) {
    console.error(`Training ${model} on ${on}…`);
    const { metrics, seconds } = await trainRun({
      ...{ data, protocol: protocolOf(summary, { fullUsers }), definition: findModel(model), settings: { epochs } },
      ...{ seed: 0, fold: 0, derive: async (_name, _inputs, compute) => compute(), report: async () => {} },
    });
    checked.runs.push({ metrics, seconds });
  }
  return checked;
}

function checkApart(backend: BackendName): Checked | string {
  const { status, signal, output } = spawnSync(
    nodeFor(backend) ?? process.execPath,
    [...process.argv.slice(1), '--on', backend],
    { stdio: ['ignore', 'pipe', 2], encoding: 'utf8' },
  );
  return status === 0 ? (JSON.parse(output[1]!.trim().split('\n').at(-1)!) as Checked) : `failed (${signal ?? status})`;
}

function compare({ models, backends }: Options): void {
  const rows: string[][] = [];
  let base: Checked['runs'] | undefined;
  for (const backend of new Set(['simd' as const, ...backends])) {
    const checked = checkApart(backend);
    if (typeof checked === 'string') {
      console.log(`${backend}: ${checked}`);
      process.exitCode = 1;
      if (!base) return;
      continue;
    }
    const { report, runs } = checked;
    const { device, reason, fix } = report;
    console.log(`${backend}: ${reason ? `${reason} ${fix}` : `${device!.name}${device!.isGpu ? '' : ', not a GPU'}`}`);
    if (reason && device) process.exitCode = 1;
    base ??= runs;
    for (const [i, { metrics, seconds }] of runs.entries()) {
      const gap = Math.max(...Object.entries(base[i].metrics).map(([name, value]) => Math.abs(value - metrics[name])));
      const times = (['epoch', 'evaluate'] as const).map(
        (part) => `${seconds[part].toFixed(2)} s (${(base![i].seconds[part] / seconds[part]).toFixed(2)}×)`,
      );
      rows.push([
        backend,
        models[i],
        ...times,
        formatMetric(metrics[SHOWN]),
        formatMetric(gap),
        gap < MOST_GAP ? 'yes' : 'NO',
      ]);
      if (!(gap < MOST_GAP)) process.exitCode = 1;
    }
  }
  console.log(`\n${table(['backend', 'model', 'epoch', 'test', SHOWN, 'largest gap', 'agrees'], rows, [2, 3, 4, 5])}`);
}

await new Command('check-devices')
  .description('Check every operation on each backend, then train on it and compare metrics and times with simd.')
  .argument('<path...>', 'a dataset')
  .option('--models <names>', 'what to train', commaList, ['upsi', 'hgath'])
  .option('--backends <names>', 'what to compare with simd', commaList, ['cuda', 'webgpu'])
  .option('--epochs <n>', 'epochs of each run', wholeNumber(1), 3)
  .option('--full-users <n>', 'test users for whom all items are ranked', wholeNumber(1), 500)
  .option('--on <backend>', 'print the results of one backend as JSON')
  .action(async (paths: string[], options: Options) => {
    if (!options.on) return compare(options);
    const checked = await check(paths, options as Required<Options>);
    // Dawn would keep the process alive.
    process.stdout.write(`\n${JSON.stringify(checked)}\n`, () => process.exit());
  })
  .parseAsync(process.argv, { from: 'node' });
