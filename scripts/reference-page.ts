// The models' reference page, from their definitions.
import { format, resolveConfig } from 'prettier';
import type { ModelDefinition } from '../src/core/models/contract';
import { MODELS } from '../src/core/models/registry';
import { describeSettings } from '../src/core/studies/settings';

export const PAGE = new URL('../docs/models.md', import.meta.url);

const INTRODUCTION = `# Models

<!-- Generated from the models' definitions by \`npm run reference\`. -->

\`∘\` is the elementwise product, \`[a; b]\` concatenation and \`σ\` the sigmoid. \`U_i\` holds item i's training raters.

Trained models use Adam and the BPR loss. Negatives are drawn afresh each epoch, with replacement, from the items outside
the user's training rows. An embedding row, and its moments, change only in the steps that read it.`;

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function section(model: ModelDefinition): string[] {
  const { name, label, summary, reference } = model;
  const settings = describeSettings(model).map(({ name: key, fallback, about }) => [
    `\`${key}\``,
    String(fallback),
    about,
  ]);
  return [
    `## ${label}`,
    `\`${name}\`. ${summary}`,
    `Source: ${reference.source}`,
    `\`\`\`text\n${reference.formula}\n\`\`\``,
    reference.choices.length > 0
      ? `Kith's choices:\n\n${reference.choices.map((choice) => `- ${choice}`).join('\n')}`
      : '',
    settings.length > 0 ? table(['Setting', 'Default', 'Meaning'], settings) : '',
  ];
}

export async function referencePage(): Promise<string> {
  const text = [INTRODUCTION, ...MODELS.flatMap(section)].join('\n\n');
  return format(text, { ...(await resolveConfig(PAGE)), parser: 'markdown' });
}
