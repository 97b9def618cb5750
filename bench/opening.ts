import { join } from 'node:path';
import { median } from '../src/core/arrays';
import { formatCount } from '../src/core/text';
import { generated } from './generate';
import { CLI, REPORT_MEMORY, timed, type Peers } from './programs';
import { printTable, printTargets, type Target } from './report';

/** Both print their peak memory in MiB as their last line. */
const PANDAS = `
import resource, sys, time, pandas
began = time.time()
table = pandas.read_csv(sys.argv[1], parse_dates=["timestamp"] if sys.argv[2] == "true" else False)
codes = [pandas.factorize(table[name]) for name in ("user", "item")]
print(time.time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)`;

function medianOf(repeats: number, command: string, args: string[]): { wall: number; printed: number[] } {
  const runs = Array.from({ length: repeats }, () => timed(command, args));
  const printed = runs.map(({ result }) => result.trim().split('\n').at(-1)!.split(' ').map(Number));
  return {
    wall: median(runs.map(({ wall }) => wall)),
    printed: printed[0].map((_, i) => median(printed.map((each) => each[i]))),
  };
}

export function opening({ python }: Peers): void {
  const [rows, targets]: [string[][], Target[]] = [[], []];
  for (const [count, seconds, repeats] of [
    [1e6, 2, 3],
    [1e7, 20, 1],
  ]) {
    for (const asText of [false, true]) {
      const path = join(generated(count, { asText }), 'ratings.csv');
      const kith = medianOf(repeats, process.execPath, ['--import', REPORT_MEMORY, CLI, 'inspect', path]);
      const peer = medianOf(repeats, python, ['-c', PANDAS, path, String(asText)]);
      const name = `${formatCount(count)} rows, ${asText ? 'text ids and ISO times' : 'numbers'}`;
      const own = `${kith.wall.toFixed(2)} s, ${kith.printed[0].toFixed(0)} MiB`;
      rows.push([
        name,
        own,
        `${peer.wall.toFixed(2)} s, ${peer.printed[1].toFixed(0)} MiB`,
        `${peer.printed[0].toFixed(2)} s`,
        `${(peer.wall / kith.wall).toFixed(2)}×`,
      ]);
      targets.push([`${name}: under ${seconds} s and 1 GiB`, own, kith.wall < seconds && kith.printed[0] < 1024]);
    }
  }
  printTable(['File', 'kith inspect', 'pandas', 'pandas without start-up', "Kith's speed"], rows);
  printTargets(targets);
}
