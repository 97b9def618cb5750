import { TASKS } from '../../core/data/protocol';
import type { ModelDefinition } from '../../core/models/contract';
import { findModel, MODELS } from '../../core/models/registry';
import { settingsTable } from '../../core/studies/catalogue';
import { describeSettings } from '../../core/studies/settings';
import { print, table } from '../output';
import type { CommonOptions } from '../session';

function details(model: ModelDefinition): string {
  const [head, ...rows] = settingsTable(model);
  return `${model.name}: ${model.summary}\n${
    rows.length > 0
      ? table(
          head.map((cell) => cell.toLowerCase()),
          rows,
        )
      : 'It has no settings.'
  }`;
}

export function models(names: string[], options: CommonOptions): void {
  const chosen = names.length > 0 ? names.map(findModel) : MODELS;
  const described = chosen.map((model) => {
    const { name, summary, tasks, reconstructed = false } = model;
    const settings = TASKS.filter((task) => tasks[task]).map((task) => [task, describeSettings(model, task)] as const);
    return { name, summary, tasks, reconstructed, settings: Object.fromEntries(settings) };
  });
  const rows = described.map(({ name, summary, tasks, reconstructed }) => [
    name,
    ...TASKS.map((task) => (tasks[task] === 'published' ? 'yes' : (tasks[task] ?? ''))),
    reconstructed ? `${summary} Reconstructed.` : summary,
  ]);
  const overview = [table(['model', ...TASKS, ''], rows), '"kith models NAME" shows its settings.'];
  print(options, { models: described }, names.length > 0 ? chosen.map(details) : overview);
}
