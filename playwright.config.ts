import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  // Training takes every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
});
