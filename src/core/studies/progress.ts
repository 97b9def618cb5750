// Estimates of the time left, and how progress reads.
import { mean, sum } from '../arrays';
import { formatSeconds } from '../text';
import type { Run, RunProgress } from './types';

/** Patience runs out at the earliest; the more recent the last gain, the more further gains are allowed for. */
export function epochsLeft(
  { epochs, patience }: { epochs: number; patience: number },
  epoch: number,
  bestEpoch: number,
): number {
  const least = bestEpoch + patience - epoch;
  return Math.min(epochs - epoch, least + least ** 2 / patience);
}

/** A run that has not been timed is taken to last as long as the trained runs beside it. */
export function studySecondsLeft(runs: Run[], running: Record<string, RunProgress>, jobs: number): number | null {
  const totals = runs.flatMap(({ id, seconds, epochs }) => {
    const { secondsSpent = 0, secondsLeft = null } = running[id] ?? {};
    if (epochs.length === 0) return [];
    return seconds?.total ?? (secondsLeft === null ? [] : secondsSpent + secondsLeft);
  });
  if (totals.length === 0) return null;
  const left = runs.map(({ id, status }) => {
    if (status === 'running') return running[id]?.secondsLeft ?? mean(totals);
    return status === 'queued' ? mean(totals) : 0;
  });
  return Math.max(sum(left) / jobs, ...left);
}

export function fractionDone({ secondsSpent, secondsLeft }: RunProgress): number {
  return secondsLeft === null ? 0 : secondsSpent / (secondsSpent + secondsLeft);
}

export function describeTimeLeft(seconds: number): string {
  return `about ${seconds < 10 ? `${Math.ceil(seconds) || 1} s` : formatSeconds(seconds)} left`;
}

export function describeProgress({ phase, epoch, secondsLeft }: RunProgress): string {
  const doing = phase === 'training' ? `epoch ${epoch + 1}` : phase;
  return secondsLeft === null ? doing : `${doing}, ${describeTimeLeft(secondsLeft)}`;
}
