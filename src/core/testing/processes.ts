import { spawnSync } from 'node:child_process';

/** The living processes of a group, or the children of a process. */
export function processesOf(field, id) {
  const { stdout } = spawnSync('ps', ['-A', '-o', `pid=,${field}=,stat=`], { encoding: 'utf8' });
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  return rows.filter(([, own, state]) => Number(own) === id && !state.startsWith('Z')).map(([pid]) => Number(pid));
}

/** What two runs of one recipe must share. */
export const numbersOf = (runs) =>
  runs.map(({ model, status, bestEpoch, metrics, epochs }) => ({
    ...{ model, status, bestEpoch, metrics },
    curve: epochs.map(({ loss, validation }) => [loss, validation]),
  }));
