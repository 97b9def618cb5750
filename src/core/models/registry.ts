import { InputError } from '../errors';
import { listed } from '../text';
import type { ModelDefinition, ModelInfo } from './contract';
import { popularity } from './popularity';
import { up, ups, upsA, upsi } from './upsi';

export const MODELS: ModelDefinition[] = [popularity, up, ups, upsA, upsi];

/** What every ranking is compared with. */
export const REFERENCE_MODEL = popularity.name;

/** UPSI, built up one component at a time. */
export const ABLATION: string[] = [up, ups, upsA, upsi].map(({ name }) => name);

export function findModel(name: string): ModelDefinition {
  const model = MODELS.find((candidate) => candidate.name === name.trim().toLowerCase());
  if (model) return model;
  throw new InputError(`Unknown model "${name}". Choose from ${listed(MODELS.map((known) => known.name))}.`);
}

export function modelInfo(modelName: string): ModelInfo {
  const { name, label, summary, colour, extends: base } = findModel(modelName);
  return { name, label, summary, colour, extends: base };
}
