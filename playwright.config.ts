import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  projects: [
    { name: 'e2e', testIgnore: 'install.spec.ts' },
    { name: 'install', testMatch: 'install.spec.ts', timeout: 600_000 },
  ],
  workers: 2,
  timeout: 300_000,
  expect: { timeout: 40_000 },
  reporter: 'list',
});
