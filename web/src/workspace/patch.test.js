import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writePatch } from './patch';

test('git applies a patch of changed, new and removed files, whatever their line ends', () => {
  const edits = [
    { path: 'lf.td', before: 'def A;\ndef B;\n', after: 'def A;\ndef C;' },
    { path: 'crlf.td', before: 'def A;\r\ndef B;\r\n', after: 'def Größe;\r\ndef B;\r\n' },
    { path: 'new/my ops.td', before: undefined, after: 'def N;\n' },
    { path: 'gone.td', before: 'def G;\n', after: undefined },
    { path: 'same.td', before: 'def S;\n', after: 'def S;\n' },
  ];
  const cwd = mkdtempSync(join(tmpdir(), 'tdlab-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const { path, before } of edits) if (before) writeFileSync(join(cwd, path), before);
  execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'], {
    cwd,
    input: writePatch(edits),
  });
  const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
  expect(edits.map(({ path }) => read(join(cwd, path)))).toEqual(edits.map(({ after }) => after));
});
