// How the command's costs grow: each generated input is run at its usual size, and at ten times that.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timeRename } from '../lsp.js';
import { inScratch, timeCommand } from '../native.js';
import { inTurns, measure, medianOf, TDLAB } from '../report.js';
import dialects from './dialects.js';
import targets from './targets.js';
import tools from './tools.js';

function timeGenerated({ files, args, renamesAt, ...options }) {
  return inScratch((folder) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    if (args) return timeCommand(TDLAB, args, { folder, ...options });
    return timeRename(TDLAB, join(folder, 'a.td'), renamesAt);
  });
}

/** A cost that grows as its input does has a ratio of 10, or less by what the command takes to start. */
export async function measureGrowth() {
  for (const [name, size, make] of [...tools, ...targets, ...dialects]) {
    await measure(`growth: ${name}`, async () => {
      const takes = [make(size), make(10 * size)].map((run) => () => timeGenerated(run));
      const [usual, tenfold] = await inTurns(...takes);
      const ratio = (key) => medianOf(tenfold, key) / medianOf(usual, key);
      const [usualMs, tenfoldMs] = [medianOf(usual, 'ms'), medianOf(tenfold, 'ms')];
      return { size, usualMs, tenfoldMs, timeRatio: ratio('ms'), memoryRatio: ratio('mib') };
    });
  }
}
