import { MODELS } from '../../core/models/registry';
import { describeSettings } from '../../core/studies/settings';
import { print, table } from '../output';
import type { CommonOptions } from '../session';

export function models(options: CommonOptions): void {
  const described = MODELS.map((model) => ({
    name: model.name,
    summary: model.summary,
    settings: describeSettings(model),
  }));
  const uses = described.flatMap(({ name, settings }) =>
    settings.map((setting) => ({ model: name, cells: [setting.name, String(setting.fallback), setting.about] })),
  );
  const settings = [...Map.groupBy(uses, ({ cells }) => cells.join()).values()].map((group) => {
    const [name, fallback, about] = group[0].cells;
    return [name, fallback, group.map(({ model }) => model).join(', '), about];
  });
  const summaries = described.map(({ name, summary }) => [name, summary]);
  print(options, { models: described }, [
    table(['model', ''], summaries),
    table(['setting', 'default', 'models', ''], settings),
  ]);
}
