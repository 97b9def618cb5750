import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { PAGE, referencePage } from '../../../scripts/reference-page';

test('docs/models.md is up to date (`npm run reference` writes it)', async () => {
  await expect(await referencePage()).toMatchFileSnapshot(fileURLToPath(PAGE));
});
