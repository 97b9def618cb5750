// Runs one of the project's TypeScript programs against an up-to-date build.
import { build } from './setup/build.mjs';
import { launch, modernNode } from './setup/launch.mjs';

build();
await launch(modernNode(['--import', 'tsx', ...process.argv.slice(2)]));
