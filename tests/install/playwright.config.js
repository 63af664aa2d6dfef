// Runs the tests that install the packages. They need what `cargo xtask dist` writes.
import base from '../../playwright.config.js';

export default {
  ...base,
  testDir: '.',
  globalSetup: undefined,
  outputDir: '../../target/playwright',
  // Each file compiles or installs, and the crates' tests take turns at one build folder.
  fullyParallel: false,
  timeout: 1_800_000,
};
