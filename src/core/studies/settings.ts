// Turns KEY=VALUE and MODEL.KEY=VALUE into each model's settings.
import { z } from 'zod';
import { InputError } from '../errors';
import type { ModelDefinition, Settings } from '../models/contract';
import { findModel } from '../models/registry';
import { trainingSettings } from '../models/shared/settings';
import { listed } from '../text';

export interface SettingInfo {
  name: string;
  about: string;
  fallback: Settings[string];
  /** Completes "must be …". */
  allowed: string;
}

interface Assignment {
  model?: string;
  key: string;
  text: string;
}

function describeSetting(name: string, schema: z.core.$ZodType): SettingInfo {
  const { type, minimum, maximum, description = '', default: fallback } = z.toJSONSchema(schema);
  const kind = type === 'integer' ? 'a whole number' : 'a number';
  const allowed = type === 'boolean' ? 'true or false' : `${kind} from ${minimum} to ${maximum}`;
  return { name, about: description, fallback: fallback as Settings[string], allowed };
}

function shapeOf({ settings }: ModelDefinition): Record<string, z.ZodType> {
  return settings.shape;
}

export function describeSettings(model: ModelDefinition): SettingInfo[] {
  return Object.entries(shapeOf(model)).map(([name, schema]) => describeSetting(name, schema));
}

function parseValue({ key, text }: Assignment, schema: z.ZodType): Settings[string] {
  const readings = [text, Number(text), z.stringbool().safeParse(text).data];
  const value = readings.find((reading) => reading !== undefined && schema.safeParse(reading).success);
  if (value !== undefined) return value;
  throw new InputError(`The setting ${key} must be ${describeSetting(key, schema).allowed}, not "${text}".`);
}

function parseAssignment(assignment: string, models: ModelDefinition[]): Assignment {
  const [, prefix, typed, text] = /^\s*(?:([\w-]+)\.)?([\w-]+)\s*=\s*(.*\S)\s*$/.exec(assignment) ?? [];
  if (!text) throw new InputError(`Write the setting "${assignment}" as KEY=VALUE, such as dim=64.`);
  const model = prefix ? findModel(prefix) : undefined;
  if (model && !models.includes(model)) {
    throw new InputError(`The setting "${assignment}" is for ${model.name}, which is not among the models.`);
  }
  // A script may give the shared settings to any list of models, also to one that trains nothing.
  const shapes = model ? [shapeOf(model)] : [...models.map(shapeOf), trainingSettings.shape];
  const known = [...new Set(shapes.flatMap((shape) => Object.keys(shape)))];
  const key = known.find((name) => name.toLowerCase() === typed.toLowerCase());
  if (!key) {
    const names = listed((model ? [model] : models).map(({ name }) => name));
    const advice = known.length > 0 ? `Choose from ${listed(known)}.` : 'It has none.';
    throw new InputError(`Unknown setting "${typed}" for ${names}. ${advice}`);
  }
  return { model: model?.name, key, text };
}

/** In the order of `models`, with defaults filled in. A model's own assignment beats a general one. */
export function resolveSettings(models: ModelDefinition[], assignments: string[]): Settings[] {
  const parsed = assignments.map((assignment) => parseAssignment(assignment, models));
  return models.map((model) => {
    const shape = shapeOf(model);
    const general = parsed.filter((assignment) => !assignment.model && assignment.key in shape);
    const own = parsed.filter((assignment) => assignment.model === model.name);
    const given = [...general, ...own].map((assignment) => [
      assignment.key,
      parseValue(assignment, shape[assignment.key]),
    ]);
    return model.settings.parse(Object.fromEntries(given)) as Settings;
  });
}
