// The crates as their users get them: from `cargo package`, and from a git URL.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from '../optional.js';
import { expect, MANIFEST, test } from './outside.js';

const { version } = MANIFEST;
const TOY = join(ROOT, 'examples/records/01-toy-instructions.td');
/** The workspace's dependencies on its own crates, which are all published with the command. */
const LIBRARIES = readFileSync(join(ROOT, 'Cargo.toml'), 'utf8').match(
  /^tdlab-\w+(?= = \{ path)/gm,
);
const CRATES = ['tdlab', ...LIBRARIES];

/** Others' crates are taken as the checkout has built them. Ours are compiled anew, and quickly. */
const env = {
  CARGO_BUILD_BUILD_DIR: resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target'),
  CARGO_PROFILE_DEV_DEBUG: process.env.CARGO_PROFILE_DEV_DEBUG ?? 'line-tables-only',
  CARGO_INCREMENTAL: '0',
};
const configured = (settings) => settings.flatMap((setting) => ['--config', setting]);
const quickly = (names) =>
  configured(
    names.flatMap((name) =>
      ['opt-level=0', 'debug=false'].map((setting) => `profile.dev.package.${name}.${setting}`),
    ),
  );
const patched = (outside) =>
  configured(
    LIBRARIES.map((name) => `patch.crates-io.${name}.path="${outside.root}/${name}-${version}"`),
  );

function installCommand(outside, ...from) {
  const flags = ['--debug', '--root', 'home', '--target-dir', 'built', ...quickly(CRATES)];
  outside.run(['cargo', 'install', ...flags, ...from], { env });
  const tdlab = (...words) => outside.run([outside.path('home/bin/tdlab'), ...words]);
  outside.write({
    'node.td': 'include "tdlab/sdnode.td"\ndef nop : SDNode<"ToyISD::NOP", SDTNone>;',
  });
  expect(tdlab('node.td')).toContain('string Opcode = "ToyISD::NOP";');
  expect(tdlab('--version')).toBe(`tdlab ${version}\n`);
}

test('the packaged crates give the command, and a library for the example backend', ({
  outside,
}) => {
  const flags = ['--allow-dirty', '--no-verify', '--target-dir', outside.root];
  outside.run(['cargo', 'package', ...CRATES.flatMap((name) => ['-p', name]), ...flags], {
    cwd: ROOT,
  });
  // With the archive's fixed times, Cargo would take the last run's build for this one's.
  for (const name of CRATES) outside.run(['tar', 'xmf', `package/${name}-${version}.crate`]);
  expect(readFileSync(outside.path(`tdlab-${version}/LICENSE`), 'utf8')).toContain(
    'Apache License',
  );
  installCommand(outside, '--path', `tdlab-${version}`, ...patched(outside));

  outside.write({
    'Cargo.toml': `[package]\nname = "backend"\nedition = "2024"\n[dependencies]\ntdlab-core = "${version}"`,
    'src/main.rs': readFileSync(outside.path(`tdlab-core-${version}/examples/opcodes.rs`)),
  });
  const backend = (file) =>
    outside.run(
      ['cargo', 'run', '-q', ...patched(outside), '--config', 'profile.dev.debug=false', file],
      { env },
    );
  expect(backend(TOY)).toBe(
    'enum Opcode {\n  ADDrr = 1,\n  SUBrr = 2,\n  ADDri = 9,\n  SUBri = 10,\n};\n',
  );
  outside.write({ 'unset.td': 'class Instruction { int Opcode; }\ndef NOP : Instruction;' });
  expect(() => backend('unset.td')).toThrow(
    /unset\.td:\d+:\d+: error: `NOP.Opcode` should be a number/,
  );
});

test('`cargo install --git` gives the command', ({ outside }) => {
  // Cargo takes a git checkout's files for unchanged, so it would keep what an earlier run built of ours.
  outside.run(['cargo', 'clean', ...CRATES.flatMap((name) => ['--package', name])], {
    cwd: ROOT,
    env,
  });
  installCommand(outside, '--locked', '--git', outside.repository(), 'tdlab');
});
