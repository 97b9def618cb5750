// Checks a request and spells it out as runs. Whatever can be refused is refused here, before anything is stored.
import { extent, range, sum, tally } from '../arrays';
import type { Dataset, DatasetData } from '../data/dataset';
import { applyFilters } from '../data/filters';
import { foldsOf, isSampled, parseSplit, protocolOf, type Protocol, type Task } from '../data/protocol';
import { splitSizes } from '../data/split';
import { BACKEND_NAMES } from '../engine/backend-names';
import { machineMemory } from '../engine/limits';
import { InputError } from '../errors';
import { SAMPLED_NEGATIVES } from '../evaluation/metrics';
import { settingsOf, type ModelDefinition, type Settings } from '../models/contract';
import { findModel, REFERENCE_MODELS } from '../models/registry';
import { counted, listed, requireName } from '../text';
import { requireRoom } from './memory';
import { findPreset, LINE_UPS } from './presets';
import { trialsOf } from './search';
import { assignedTo, gridOf, type Assigned } from './settings';
import { LINK_TREATMENTS, type RunRecipe, type StudyPlan, type StudyRequest } from './types';

type Unsized = Omit<RunRecipe, 'estimateMiB'>;

const MOST_SEEDS = 100;
const MOST_RUNS = 5000;
const MOST_NAMED_MODELS = 4;
const LEAST_GPU_ROWS = 20_000;

function backendOf({ backend = 'auto' }: StudyRequest): RunRecipe['backend'] {
  const found = (['auto', ...BACKEND_NAMES] as const).find((name) => name === backend.toLowerCase());
  if (!found) throw new InputError(`There is no backend "${backend}". Use auto, simd, cuda or webgpu.`);
  return found;
}

/** A GPU gains nothing on small data, or where the host does most of the work. */
function settled(run: Unsized, rows: number): Unsized {
  const isForCpu = rows < LEAST_GPU_ROWS || !('epochs' in run.settings) || findModel(run.model).isHostBound;
  return isForCpu && (run.backend === 'auto' || !run.requested) ? { ...run, backend: 'simd' } : run;
}

function modelsOf({ models: names }: StudyRequest, task: Task): ModelDefinition[] {
  const models = [...new Set(names.map(findModel))];
  if (models.length === 0) throw new InputError('Name at least one model.');
  const unfit = models.filter(({ tasks }) => !tasks[task]).map(({ name }) => name);
  if (unfit.length > 0) throw new InputError(`The ${task} task cannot be done by ${listed(unfit, 'or')}.`);
  return models;
}

/** A lone model is named with what was changed, so that its variants can be told apart. */
function nameOf(models: ModelDefinition[], assigned: Assigned[], task: Task): string {
  const others = models.filter(({ name }) => name !== REFERENCE_MODELS[task] || models.length === 1);
  const key = (names: string[]): string => names.toSorted().join();
  const lineUp = Object.keys(LINE_UPS).find((name) => key(LINE_UPS[name]) === key(others.map((model) => model.name)));
  if (others.length > 1) {
    return (
      lineUp ??
      (others.length > MOST_NAMED_MODELS ? counted(others.length, 'model') : listed(others.map(({ label }) => label)))
    );
  }
  const defaults = settingsOf(others[0], task);
  const changed = [...assigned[models.indexOf(others[0])]].flatMap(([name, values]) =>
    values.length > 1 ? `${name} swept` : values[0] === defaults[name] ? [] : `${name}=${values[0]}`,
  );
  return [others[0].label, ...changed].join(', ');
}

function notesOn(data: DatasetData, models: ModelDefinition[], settings: Settings[], protocol: Protocol): string[] {
  const { task, split } = protocol;
  const notes: string[] = [];
  const counts = tally(data.interactions.user, data.userIds.length);
  const size = { users: counts.filter((count) => count > 0).length, items: data.itemIds.length };
  const social = models.filter(({ usesLinks }) => usesLinks).map(({ label }) => label);
  const isRater = (user: number): boolean => counts[user] > 0;
  if (social.length > 0 && !data.links.truster.some(isRater) && !data.links.trustee.some(isRater)) {
    notes.push(`No rater has a link, so any gain of ${listed(social)} does not come from a social network.`);
  }
  const crowded = counts.filter((count) => count > 0 && size.items - count < SAMPLED_NEGATIVES).length;
  if (task === 'ranking' && crowded > 0) {
    const who = `For ${counted(crowded, 'user')} there are fewer than ${SAMPLED_NEGATIVES} unseen items`;
    notes.push(`${who}. Their sampled lists are shorter, which raises the sampled metrics.`);
  }
  if (isSampled(protocol, size.users)) {
    notes.push(
      `The full metrics are the mean over a seeded sample of at most ${counted(protocol.fullUsers!, 'test user')}.`,
    );
  }
  if (split === 'leave-one-out' && !data.interactions.time) {
    notes.push("The dataset has no times, so each user's held-out items are drawn at random.");
  }
  const { part } = data.interactions;
  if (part && split !== 'given')
    notes.push('The files have a split of their own, which this study does not keep. The split "given" does.');
  if (split === 'given' && !part?.includes(1)) {
    notes.push('The files have no validation rows, so a tenth of their training rows validates.');
  }
  const own = models.map((model, i) => ({ label: model.label, note: model.note?.(settings[i], task, size) }));
  for (const [note, group] of Map.groupBy(own, (each) => each.note)) {
    if (note) notes.push(`${listed(group.map(({ label }) => label))}: ${note}`);
  }
  return notes;
}

function requireFeasible(
  request: StudyRequest,
  protocol: Protocol,
  models: ModelDefinition[],
  assigned: Assigned[],
): void {
  const { seeds = 1, search = 0, network } = request;
  if (seeds < 1 || seeds > MOST_SEEDS) throw new InputError(`A study has from 1 to ${MOST_SEEDS} seeds, not ${seeds}.`);
  const sizes = assigned.map((own) => [...own.values()].reduce((size, { length }) => size * length, 1));
  if (search > 0 && sizes.some((size) => size > 1)) throw new InputError('A study either sweeps or searches.');
  if (search > 0 && foldsOf(protocol) > 1) {
    throw new InputError("A search cannot use kfold: one fold's validation rows are another's test rows.");
  }
  if (network && !models.some(({ usesLinks }) => usesLinks)) {
    throw new InputError('None of these models reads the links, so the network cannot be checked.');
  }
  const treatments = models.map(({ usesLinks }) => (network && usesLinks ? LINK_TREATMENTS.length : 1));
  const runs = sum(sizes.map((size, i) => search + size * treatments[i] * seeds * foldsOf(protocol)));
  if (runs > MOST_RUNS) {
    throw new InputError(
      `This comes to ${counted(runs, 'run')}, and a study has at most ${counted(MOST_RUNS, 'run')}.`,
    );
  }
}

/** Such data would give numbers, but not of what they name. */
function requireMeaning({ interactions, itemIds }: DatasetData, { task, split }: Protocol): void {
  const { user, time } = interactions;
  if (
    task === 'ranking' &&
    tally(user, extent(user)[1] + 1).every((count) => count === 0 || count === itemIds.length)
  ) {
    throw new InputError('Every user has every item, so there is nothing to rank against. Use the rating task.');
  }
  if (parseSplit(split).kind === 'temporal' && time?.every((each) => each === time[0])) {
    throw new InputError('All rows have the same time, so a temporal split would be a random one. Use a random split.');
  }
}

function withEstimates(runs: Unsized[], task: Task, data: DatasetData, memory: number): RunRecipe[] {
  const [users, items] = [data.userIds.length, data.itemIds.length];
  const size = { users, items, rows: data.interactions.user.length, links: data.links.truster.length };
  const needs = runs.map(({ model, settings }) => requireRoom(findModel(model), settings, task, size, memory));
  // A searched run may take the settings of any of its model's trials.
  const mostOf = (model: string): number => Math.max(...needs.filter((_, i) => runs[i].model === model));
  return runs.map((run, i) => ({
    ...settled(run, size.rows),
    estimateMiB: run.role === 'searched' ? mostOf(run.model) : needs[i],
  }));
}

export function planStudy(dataset: Dataset, request: StudyRequest, memory = machineMemory()): StudyPlan {
  const { seeds = 1, search = 0, network } = request;
  const [protocol, backend] = [protocolOf(dataset.summary, request), backendOf(request)];
  const { task } = protocol;
  const asked = modelsOf(request, task);
  const assigned = assignedTo(asked, task, request.settings ?? [], request.sweeps ?? []);
  requireFeasible(request, protocol, asked, assigned);
  const data = applyFilters(dataset.data, protocol.filters);
  const sizes = splitSizes(data, protocol);
  requireMeaning(data, protocol);
  if (network && data.links.truster.length === 0) throw new InputError('There are no links to remove or shuffle.');

  const plain = { seed: 0, fold: 0, backend, links: 'real', role: 'plain', requested: true } as const;
  const repeated = (recipe: Unsized, count: number): Unsized[] =>
    [...range(count)].flatMap((seed) => Array.from(range(foldsOf(protocol)), (fold) => ({ ...recipe, seed, fold })));
  const grids = asked.map((model, i) => gridOf(model, task, assigned[i]));
  const runs = asked.flatMap((definition, i): Unsized[] => {
    const { name: model, usesLinks } = definition;
    const trials = trialsOf(definition, task, grids[i][0], assigned[i], search);
    const role = trials.length > 0 ? 'searched' : 'plain';
    const treatments = network && usesLinks ? LINK_TREATMENTS : [plain.links];
    return [
      ...trials.map((settings) => ({ ...plain, model, settings, role: 'trial' as const })),
      ...grids[i].flatMap((settings) =>
        treatments.flatMap((links) => repeated({ ...plain, model, settings, links, role }, seeds)),
      ),
    ];
  });
  const reference = findModel(REFERENCE_MODELS[task]);
  const added = { ...plain, model: reference.name, settings: settingsOf(reference, task), requested: false };
  const preset = request.preset === undefined ? undefined : findPreset(request.preset);
  const title = preset?.title ?? nameOf(asked, assigned, task);
  return {
    name: requireName(
      request.name ?? [title, search > 0 && 'searched', network && 'network check'].filter(Boolean).join(', '),
    ),
    preset: preset?.name ?? null,
    protocol,
    sizes,
    notes: notesOn(
      data,
      asked,
      grids.map(([first]) => first),
      protocol,
    ),
    runs: withEstimates([...(asked.includes(reference) ? [] : repeated(added, 1)), ...runs], task, data, memory),
  };
}
