// The models' reference page, from their definitions.
import { format, resolveConfig } from 'prettier';
import { TASKS } from '../src/core/data/protocol';
import type { ModelDefinition } from '../src/core/models/contract';
import { MODELS } from '../src/core/models/registry';
import { settingsTable } from '../src/core/studies/catalogue';
import { REMARKS } from '../src/core/studies/describe';

export const PAGE = new URL('../docs/models.md', import.meta.url);

const INTRODUCTION = `# Models

<!-- Generated from the models' definitions by \`npm run reference\`. -->

\`∘\` is the elementwise product, \`[a; b]\` concatenation and \`σ\` the sigmoid. \`X\` is the binary training matrix and \`μ\` the
mean training rating. \`I_u\` holds user u's items, \`T_u\` the users whom u trusts, and \`U_i\` item i's raters.

Results carry two labels. **Adapted**: ${REMARKS.adapted}. **Reconstructed**: ${REMARKS.reconstructed}.

These choices hold for every trained model, unless its section says otherwise:

- Ranking minimises the BPR loss. Negatives are drawn afresh each epoch, with replacement, from the items outside the user's
  training rows. Rating minimises the squared error. No squared term has a factor of ½, and sums over users or links count
  once an epoch.
- A ranking model predicts a rating as its score plus that of \`bias\`, without the row being predicted. A rating model ranks
  by its score before any final sigmoid.
- Likeness of users or items is not counted through a hub: a user or item with more than 10,000 rows or links. Such paths say
  little, and their number is quadratic. EASE and Blend differ.
- The optimiser is Adam. An embedding row, and its moments, change only in the steps that read it.
- A training step hides all of its own rows from every neighbourhood, so a batch is at most an eighth of the training rows.
  UPSI and its ablations instead read only earlier rows. Where neighbours are capped, training draws them anew.
- Most embeddings start with a standard deviation of 0.01, and at zero for ids without a training row. In ranking, a user whose
  vector is still zero gets the mean user's.
- UPSI and HGATH read an item's popularity directly, which decides much on sparse data. So that a comparison does not
  turn on that alone, baselines without an item bias have the setting \`popularity\`. It is on in the adapted and
  reconstructed ones, and off where the published ranking formula is known.
- Defaults were chosen on validation rows; see [Results](results.md#defaults).`;

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function section(model: ModelDefinition): string[] {
  const { name, label, summary, reference } = model;
  const [head, ...settings] = settingsTable(model);
  return [
    `## ${label}`,
    `\`${name}\`. ${summary}`,
    `Source: ${reference.source}${model.reconstructed ? ' **Reconstructed.**' : ''}`,
    `\`\`\`text\n${reference.formula}\n\`\`\``,
    reference.choices.length > 0
      ? `Kith's choices:\n\n${reference.choices.map((choice) => `- ${choice}`).join('\n')}`
      : '',
    settings.length > 0
      ? table(
          head,
          settings.map(([key, ...cells]) => [`\`${key}\``, ...cells]),
        )
      : '',
  ];
}

export async function referencePage(): Promise<string> {
  const overview = MODELS.map(({ name, label, tasks, usesLinks }) => [
    `[${label}](#${label.toLowerCase().replace('+', '')})`,
    `\`${name}\``,
    ...TASKS.map((task) => (tasks[task] === 'published' ? 'yes' : (tasks[task] ?? ''))),
    usesLinks ? 'yes' : '',
  ]);
  const text = [
    INTRODUCTION,
    table(['Model', 'Name', 'Ranking', 'Rating', 'Uses links'], overview),
    ...MODELS.flatMap(section),
  ].join('\n\n');
  return format(text, { ...(await resolveConfig(PAGE)), parser: 'markdown' });
}
