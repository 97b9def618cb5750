import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { describeVerification } from '../../core/archive/verdict';
import { counted } from '../../core/text';
import { print, table } from '../output';
import { withService, type CommonOptions } from '../session';

export async function importStudy(path: string, options: CommonOptions): Promise<void> {
  const { readArchive } = await import('../../core/archive/read');
  await withService(
    options,
    async (service) => {
      const { id, name, dataset, runs } = service.study(await readArchive(service.workspace, resolve(path)));
      print(options, { study: id, dataset: dataset.id }, [
        `Imported study ${id} (${name}, ${counted(runs.length, 'run')}). "kith verify ${id}" checks its numbers.`,
      ]);
    },
    { create: true },
  );
}

export async function verify(study: string, options: CommonOptions & { retrain?: boolean }): Promise<void> {
  const { retrain = false, threads = availableParallelism() } = options;
  const { verify: check } = await import('../../core/archive/verify');
  await withService(options, async ({ workspace }) => {
    const runs = await check(workspace, { study, retrain, threads }, (done) =>
      console.error(`${Math.round(100 * done)}% checked`),
    );
    const rows = runs.map(({ run, label, gap, verdict, remark }) => [
      run,
      label,
      verdict,
      gap?.toFixed(6) ?? '',
      remark,
    ]);
    const verified = runs.every(({ verdict }) => verdict !== 'differs');
    print(options, { study, verified, runs }, [
      table(['run', 'model', '', 'largest gap', ''], rows, [3]),
      describeVerification(runs, retrain),
    ]);
    if (!verified) process.exitCode = 1;
  });
}
