// Checks a request and spells it out as runs. Whatever can be refused is refused here, before anything is stored.
import { tally } from '../arrays';
import type { Dataset } from '../data/dataset';
import { DEFAULT_SPLIT, formatSplit, parseSplit, type Protocol } from '../data/protocol';
import { splitSizes } from '../data/split';
import { BACKEND_NAMES, type BackendName } from '../engine/backends';
import { InputError } from '../errors';
import { SAMPLED_NEGATIVES } from '../evaluation/metrics';
import type { ModelDefinition } from '../models/contract';
import { ABLATION, findModel, REFERENCE_MODEL } from '../models/registry';
import { counted, listed } from '../text';
import { resolveSettings } from './settings';
import type { StudyPlan, StudyRequest } from './types';

const MOST_SEEDS = 100;

function protocolOf({ task = 'ranking', split = DEFAULT_SPLIT, splitSeed = 0 }: StudyRequest): Protocol {
  if (task.toLowerCase() !== 'ranking') throw new InputError(`The task "${task}" is not available. Use ranking.`);
  return { task: 'ranking', split: formatSplit(parseSplit(split)), splitSeed };
}

function backendOf({ backend = 'auto' }: StudyRequest): BackendName {
  const asked = backend.toLowerCase();
  const found = BACKEND_NAMES.find((name) => asked === 'auto' || asked === name);
  if (found) return found;
  throw new InputError(`The backend "${backend}" is not available. Use ${listed(['auto', ...BACKEND_NAMES], 'or')}.`);
}

function nameOf(models: ModelDefinition[]): string {
  const others = models.filter(({ name }) => name !== REFERENCE_MODEL);
  const isAblation = others.length === ABLATION.length && others.every(({ name }) => ABLATION.includes(name));
  return isAblation ? 'UPSI ablation' : listed((others.length > 0 ? others : models).map(({ label }) => label));
}

function notesOn({ summary, data }: Dataset, models: ModelDefinition[], { split }: Protocol): string[] {
  const notes: string[] = [];
  const social = models.filter(({ usesLinks }) => usesLinks).map(({ label }) => label);
  if (summary.linkedUsers === 0 && social.length > 0) {
    notes.push(`No rater has a link, so any gain of ${listed(social)} does not come from a social network.`);
  }
  const counts = tally(data.interactions.user, summary.users);
  const crowded = counts.filter((count) => summary.items - count < SAMPLED_NEGATIVES).length;
  if (crowded > 0) {
    const who = `For ${counted(crowded, 'user')} there are fewer than ${SAMPLED_NEGATIVES} unseen items`;
    notes.push(`${who}. Their sampled lists are shorter, which raises the sampled metrics.`);
  }
  if (split === 'leave-one-out' && !summary.hasTime) {
    notes.push("The dataset has no times, so each user's held-out items are drawn at random.");
  }
  return notes;
}

export function planStudy(dataset: Dataset, request: StudyRequest): StudyPlan {
  const { seeds = 1, settings: assignments = [] } = request;
  const asked = [...new Set(request.models.map(findModel))];
  if (asked.length === 0) throw new InputError('Name at least one model.');
  if (seeds < 1 || seeds > MOST_SEEDS) throw new InputError(`A study has from 1 to ${MOST_SEEDS} seeds, not ${seeds}.`);
  const [protocol, backend] = [protocolOf(request), backendOf(request)];

  const reference = findModel(REFERENCE_MODEL);
  const settings = resolveSettings(asked, assignments);
  const recipes = asked.flatMap(({ name }, i) =>
    Array.from({ length: seeds }, (_, seed) => ({
      model: name,
      settings: settings[i],
      seed,
      backend,
      requested: true,
    })),
  );
  if (!asked.includes(reference)) {
    const [defaults] = resolveSettings([reference], []);
    recipes.unshift({ model: reference.name, settings: defaults, seed: 0, backend, requested: false });
  }
  return {
    name: nameOf(asked),
    protocol,
    sizes: splitSizes(dataset.data, protocol),
    notes: notesOn(dataset, asked, protocol),
    runs: recipes,
  };
}
