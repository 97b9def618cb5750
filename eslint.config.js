import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/testing/**', 'e2e/**'];
const KERNELS = ['src/core/engine/simd/kernels/**'];

const layers = (...names) => ({
  regex: `^(\\.\\./)+(src/)?(${names.join('|')})(/|$)`,
  message: 'Imports point inward: renderer, main and cli → core, and renderer and main → the preload contract.',
});
const packages = (regex, message) => ({ regex, message, allowTypeImports: true });
const ELECTRON = packages('^electron$', 'Only src/main and src/preload use Electron.');
const WINDOW = packages('^(react|@mantine/)', 'Only src/renderer uses the DOM.');
const NODE = packages('^node:', 'The renderer is sandboxed.');
const PRELOAD = { regex: '/preload(?!/contract$)', message: 'Of the preload script, import only its contract.' };
const RAW_IPC = { group: ['electron'], importNames: ['ipcMain', 'ipcRenderer'], message: 'Use the typed contract.' };
/** What runs in the main process or a worker reaches the page as types only. */
const BACKSTAGE = packages(
  '/core/(service|desk|store|engine|tasks|models|data/(files|formats|profile|reading|split)|figures/write|studies/(plan|queue|comparison))',
  'Ask the main process through the bridge.',
);

function restricted(files, patterns, ignores = []) {
  return { files, ignores, rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['out', 'dist', '.cache', 'test-results', '**/*.generated.*'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { 'max-lines': ['error', 400] } },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: [...TESTS, ...KERNELS],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  // The type checker finds undefined names in the set-up scripts.
  { files: ['scripts/**/*.mjs'], rules: { 'no-undef': 'off' } },
  { files: ['src/renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  { files: ['src/core/**'], rules: { 'no-restricted-globals': ['error', 'window', 'document'] } },

  restricted(['src/core/**'], [layers('main', 'preload', 'renderer', 'cli'), ELECTRON, WINDOW]),
  restricted(['src/cli/**'], [layers('main', 'preload', 'renderer'), ELECTRON, WINDOW]),
  restricted(['src/main/**'], [layers('renderer', 'cli'), PRELOAD, WINDOW, RAW_IPC], ['src/main/ipc.ts']),
  restricted(['src/main/ipc.ts'], [layers('renderer', 'cli'), PRELOAD, WINDOW]),
  restricted(['src/preload/**'], [layers('main', 'renderer', 'cli'), packages('/core/', 'It is only a bridge.')]),
  restricted(['src/renderer/**'], [layers('main', 'cli'), PRELOAD, BACKSTAGE, ELECTRON, NODE]),
);
