import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** What "kith setup-cuda" installs. The binding comes last, so it marks a whole set-up. */
export function cudaPaths(): Record<'environment' | 'node' | 'binding', string> {
  const folder = resolve(process.env.KITH_CUDA || envPaths('kith-cuda', { suffix: '' }).data);
  const environment = join(folder, 'conda');
  return { environment, node: join(environment, 'bin', 'node'), binding: join(folder, 'tfjs_binding.node') };
}
