// Runs tests/browser against the built site, in the Chromium that `cargo xtask test` found.
import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests/browser',
  testMatch: '*.spec.{js,ts}',
  globalSetup: './tests/browser/server.js',
  outputDir: 'target/playwright',
  reporter: 'list',
  forbidOnly: true,
  // In CI, a test that passes only at its second try is listed as flaky, and does not fail the run.
  retries: process.env.CI ? 1 : 0,
  fullyParallel: true,
  workers: Math.min(4, availableParallelism()),
  // These only catch a hang, so they leave room for a loaded machine.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.TDLAB_CHROMIUM },
  },
});
