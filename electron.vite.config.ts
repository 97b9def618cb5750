import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    // Only the ES modules of TensorFlow.js register gradients, and Node cannot load them unbundled.
    ssr: { resolve: { mainFields: ['module', 'main'] } },
    build: {
      externalizeDeps: false,
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          'app-worker': 'src/main/worker.ts',
          cli: 'src/cli/index.ts',
          'check-devices': 'src/cli/check-devices.ts',
          'cli-worker': 'src/cli/worker.ts',
        },
        // These are the dependencies in package.json. All else is bundled.
        external: [
          'better-sqlite3',
          '@resvg/resvg-js',
          'pdfkit',
          'svg-to-pdfkit',
          'fontkit',
          'h5wasm',
          'webgpu',
          'write-excel-file/node',
        ],
        // Beside the entries, so that any module finds the workers by its own folder.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  // A sandboxed preload script cannot be an ES module.
  preload: { build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } } },
  renderer: {
    plugins: [react()],
    build: { minify: true, chunkSizeWarningLimit: 2000, license: { fileName: 'LICENSES.md' } },
  },
});
