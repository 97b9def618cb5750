import { defineConfig } from 'vitest/config';

// Only the ES modules of TensorFlow.js register gradients, and Node cannot load them unbundled.
const tensorflow = [
  '@tensorflow/tfjs-core',
  '@tensorflow/tfjs-core/dist/register_all_gradients',
  '@tensorflow/tfjs-backend-cpu',
  '@tensorflow/tfjs-backend-webgpu',
];

const GPU_ONLY = 'src/**/gpu.test.ts';
const ON_EVERY_BACKEND = ['operations', 'contract'].map((name) => `src/**/${name}.test.ts`);

const projects = process.env.KITH_TESTED_BACKENDS?.split(',').map((name) => ({
  extends: true as const,
  test: { name, include: [GPU_ONLY, ...ON_EVERY_BACKEND], env: { KITH_TESTED_BACKEND: name }, testTimeout: 600_000 },
}));

export default defineConfig({
  ssr: { resolve: { mainFields: ['module', 'main'] } },
  test: {
    ...(projects ? { projects } : { include: ['src/**/*.test.ts'], exclude: [GPU_ONLY] }),
    // By default one core stays idle, which on a small machine is half of them.
    maxWorkers: '100%',
    testTimeout: 180_000,
    hookTimeout: 60_000,
    deps: { optimizer: { ssr: { enabled: true, include: tensorflow } } },
  },
});
