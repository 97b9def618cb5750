import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateSample } from './generate';

const folder = join(import.meta.dirname, '..', '..', 'resources', 'sample');
for (const [name, text] of Object.entries(generateSample())) writeFileSync(join(folder, name), text);
