import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { folderWith } from './fixtures';

/** Puts an nvidia-smi on the path that lists these cards, each as [name, MiB, compute capability]. */
export function pretendDriver(driver, ...cards) {
  const lines = (line) => cards.map((card, i) => `echo '${line(card, i)}'`).join('; ');
  const listing = lines(([name, mebibytes], i) => `${i}, GPU-${i}f, ${mebibytes}, ${driver}, ${name}`);
  const script = `#!/bin/sh\ncase "$1" in *compute_cap) ${lines((card) => card[2])};; *) ${listing};; esac\n`;
  const folder = folderWith({ 'nvidia-smi': script });
  chmodSync(join(folder, 'nvidia-smi'), 0o755);
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  onTestFinished(() => vi.unstubAllEnvs());
}
