import type { Task } from '../data/protocol';
import { settingsOf, type ModelDefinition, type Settings } from '../models/contract';

/** The setting that lies furthest above its default, if any lies ten times above. Otherwise the rate. */
export function adviceOnDivergence(definition: ModelDefinition, task: Task, given: Settings): string {
  const [settings, defaults] = [settingsOf(definition, task, given), settingsOf(definition, task)];
  const excess = (name: string): number => Number(settings[name]) / (Number(defaults[name]) || 1) || 0;
  const [furthest] = Object.keys(settings)
    .filter((name) => !['epochs', 'patience', 'batch'].includes(name))
    .sort((a, b) => excess(b) - excess(a));
  const name = excess(furthest) >= 10 ? furthest : 'lr';
  if (!(name in settings)) return 'Look for extreme ratings in the data.';
  if (excess(name) <= 1) return `Lower lr from ${settings.lr}, or look for extreme ratings in the data.`;
  return `The likely cause is ${name}=${settings[name]}. Lower it: its default is ${defaults[name]}.`;
}
