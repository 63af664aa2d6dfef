// The workflow must not publish a site that has failed a check. actionlint holds its syntax.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const workflow = readFileSync(new URL('../.github/workflows/pages.yml', import.meta.url), 'utf8');

test('the site is uploaded and deployed only after every check has passed', () => {
  const steps = workflow.match(/cargo xtask test$|upload-pages-artifact|needs: \w+|deploy-pages/gm);
  expect(steps).toEqual([
    'cargo xtask test',
    'upload-pages-artifact',
    'needs: build',
    'deploy-pages',
  ]);
  expect(workflow).not.toMatch(/continue-on-error|\bif:/);
});
