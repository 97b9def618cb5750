import type { DatasetInfo } from '../data/dataset';
import type { Part, Protocol, ProtocolRequest, Task } from '../data/protocol';
import type { BackendName } from '../engine/backend-names';
import type { Metrics, UserResults } from '../evaluation/metrics';
import type { Settings, Structures } from '../models/contract';

/** A study as the user asks for it. */
export interface StudyRequest extends ProtocolRequest {
  models: string[];
  seeds?: number;
  /** KEY=VALUE, or MODEL.KEY=VALUE for one model. */
  settings?: string[];
  /** KEY=A,B,C, likewise. Every combination is trained. */
  sweeps?: string[];
  /** The trials of a random search that each model gets. */
  search?: number;
  /** Also trains the social models with the links removed, and shuffled. */
  network?: boolean;
  backend?: string;
  name?: string;
  /** The paper's experiment that it stands for. */
  preset?: string;
}

export const LINK_TREATMENTS = ['real', 'removed', 'shuffled'] as const;
export type LinkTreatment = (typeof LINK_TREATMENTS)[number];

/** All that a run's numbers depend on, beside its study's dataset and protocol. */
export interface RunRecipe {
  model: string;
  settings: Settings;
  seed: number;
  /** From 0. Only `kfold` has more than one. */
  fold: number;
  /** `auto` until the queue has chosen. */
  backend: BackendName | 'auto';
  links: LinkTreatment;
  /** A trial of a search is never tested. A searched run takes the settings of its model's best trial. */
  role: 'plain' | 'trial' | 'searched';
  /** False for the reference model where Kith added it. */
  requested: boolean;
  /** The memory that it is expected to take. */
  estimateMiB: number;
}

export interface StudyPlan {
  name: string;
  preset: string | null;
  protocol: Protocol;
  /** Of the first fold. */
  sizes: Record<Part, number>;
  /** What a reader of its numbers must know. */
  notes: string[];
  runs: RunRecipe[];
}

export type RunStatus = 'queued' | 'running' | 'done' | 'failed' | 'cancelled' | 'interrupted';

export interface Epoch {
  epoch: number;
  loss: number;
  /** The stopping metric on the validation rows. */
  validation: number;
  /** Of training, without validation. */
  seconds: number;
}

export interface Seconds {
  prepare: number;
  /** The median training time of one epoch. */
  epoch: number;
  evaluate: number;
  total: number;
}

export interface RunOutcome {
  bestEpoch: number | null;
  validation: number;
  metrics: Metrics;
  seconds: Seconds;
  /** A trial has none. */
  users?: UserResults;
  structures: Structures;
}

export interface Run extends RunRecipe {
  id: string;
  status: RunStatus;
  /** Of Kith. */
  version: string;
  /** What the backend computed on. Null until the run has started, and for a run from before Kith 0.4. */
  device: string | null;
  /** Why `auto` took its backend. */
  choice: string | null;
  error: string | null;
  bestEpoch: number | null;
  /** The stopping metric of the weights that were kept. */
  validation: number | null;
  /** Whether it was copied from an identical run. */
  isReused: boolean;
  /** On the test rows; empty until the run is done. */
  metrics: Metrics;
  seconds: Seconds | null;
  peakMiB: number | null;
  epochs: Epoch[];
}

export interface Study extends Omit<StudyPlan, 'runs'> {
  id: string;
  /** ISO time. */
  created: string;
  /** The user's own note. */
  annotation: string;
  dataset: DatasetInfo;
  runs: Run[];
}

export interface StudyListing {
  id: string;
  name: string;
  created: string;
  annotation: string;
  models: string[];
  datasetId: string;
  datasetName: string;
  task: Task;
  split: string;
  status: RunStatus;
  runs: number;
  done: number;
}

export interface RunProgress {
  phase: 'measuring backends' | 'waiting for the GPU' | 'preparing' | 'training' | 'testing';
  /** Epochs finished. */
  epoch: number;
  secondsSpent: number;
  /** An estimate, since early stopping decides the end. Null until an epoch has been timed. */
  secondsLeft: number | null;
}

export interface StudyProgress {
  /** Of those that are running, by id. */
  runs: Record<string, RunProgress>;
  secondsLeft: number | null;
}

export interface LiveStudy extends Study {
  /** Null unless this process is running it. */
  progress: StudyProgress | null;
}

/** The settings in which some runs of one model differ. */
export function variedKeys(runs: Run[]): string[] {
  const keys = new Set(runs.flatMap(({ settings }) => Object.keys(settings)));
  return [...keys].filter((key) => runs.some(({ settings }) => settings[key] !== runs[0].settings[key]));
}

/** Whether every word is somewhere in what a list shows of the study. */
export function matches(study: StudyListing, words: string): boolean {
  const { name, annotation, datasetName, task, split, status, models } = study;
  const text = [name, annotation, datasetName, task, split, status, ...models].join(' ').toLowerCase();
  return words
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function isActive(status: RunStatus): boolean {
  return status === 'queued' || status === 'running';
}

/** A study's status is that of its least settled run. */
export function overallStatus(statuses: RunStatus[]): RunStatus {
  const order: RunStatus[] = ['running', 'queued', 'failed', 'interrupted', 'cancelled'];
  return order.find((status) => statuses.includes(status)) ?? 'done';
}

export function studyStatus({ runs }: Study): RunStatus {
  return overallStatus(runs.map(({ status }) => status));
}
