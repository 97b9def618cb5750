// A stored study as the request that makes it again.
import type { Task } from '../data/protocol';
import { settingsOf } from '../models/contract';
import { findModel } from '../models/registry';
import type { StudyPlan, StudyRequest } from './types';

/** Every setting is spelt out, so that it holds whatever the defaults become. */
export function requestOf({ name, preset, protocol, runs }: StudyPlan): StudyRequest {
  const { task, split, splitSeed, filters, fullUsers } = protocol;
  const byModel = Map.groupBy(
    runs.filter(({ requested }) => requested),
    ({ model }) => model,
  );
  const [settings, sweeps]: string[][] = [[], []];
  let search = 0;
  for (const [model, own] of byModel) {
    const trials = own.filter(({ role }) => role === 'trial');
    search = Math.max(search, trials.length);
    for (const key of Object.keys(own[0].settings)) {
      const values = [...new Set(own.map((run) => run.settings[key]))];
      if (values.length === 1) settings.push(`${model}.${key}=${values[0]}`);
      else if (trials.length === 0) sweeps.push(`${model}.${key}=${values.join()}`);
    }
  }
  const backends = new Set(runs.flatMap(({ requested, backend }) => (requested ? backend : [])));
  return {
    name,
    preset: preset ?? undefined,
    task,
    split,
    splitSeed,
    ...filters,
    fullUsers,
    models: [...byModel.keys()],
    seeds: new Set(runs.map(({ seed }) => seed)).size,
    search: search || undefined,
    network: runs.some(({ links }) => links !== 'real') || undefined,
    backend: backends.size === 1 && !backends.has('auto') ? [...backends][0] : undefined,
    settings,
    sweeps,
  };
}

/** Without the settings that only repeat a default. */
export function withoutDefaults(request: StudyRequest): StudyRequest {
  // In a search, a setting that is given is held fixed.
  if (request.search) return request;
  const defaults = request.models.flatMap((model) =>
    Object.entries(settingsOf(findModel(model), request.task as Task)).map(
      ([key, value]) => `${model}.${key}=${value}`,
    ),
  );
  return { ...request, settings: request.settings?.filter((setting) => !defaults.includes(setting)) };
}

/** Every word of it is one of Kith's own or a number, so none needs quoting. */
export function commandOf(request: StudyRequest): string {
  const { task, split, splitSeed, minRating, linkedOnly, core, fullUsers, models, seeds, search, network } = request;
  const options = {
    models: models.join(),
    task,
    split,
    'split-seed': splitSeed || undefined,
    'min-rating': minRating,
    'linked-only': linkedOnly,
    core,
    'full-users': fullUsers,
    seeds,
    search,
    network,
    backend: request.backend,
  };
  const words = Object.entries(options).flatMap(([name, value]) =>
    value === undefined || value === false ? [] : value === true ? `--${name}` : `--${name} ${value}`,
  );
  const repeated = (name: string, values: string[] = []): string[] => values.map((value) => `--${name} ${value}`);
  return ['kith run DATA', ...words, ...repeated('set', request.settings), ...repeated('sweep', request.sweeps)].join(
    ' ',
  );
}
