import { median } from '../src/core/arrays';
import { realData, runKith } from './programs';
import { atLeast, printTable, printTargets, seconds, type Target } from './report';

const BRIEF = '--set epochs=3 --full-users 1';

/** Two runs side by side share nothing, so they show what the machine's second core can give at best. */
export function threads(): void {
  const [rows, targets]: [string[][], Target[]] = [[], []];
  for (const model of ['upsi', 'hgath', 'lightgcn', 'bpr']) {
    const epochOf = (options: string, count: number): number =>
      median(
        runKith(realData('ciao'), model, `${BRIEF} ${options}`, count).result.runs.map((run) => run.seconds!.epoch),
      );
    const [one, two, pair] = [epochOf('--jobs 1', 1), epochOf('--jobs 1', 2), epochOf('--seeds 2', 2)];
    rows.push([model, seconds(one), seconds(two), seconds(pair), `${((2 * one) / pair).toFixed(2)}×`]);
    targets.push(atLeast(`${model}: an epoch on two threads against one`, 1.7, one / two));
  }
  printTable(['An epoch on Ciao', 'One thread', 'Two threads', 'Two runs at once', 'Their gain'], rows);
  printTargets(targets);
}
