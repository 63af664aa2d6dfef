// Starts the playground on what its address names, or on what the user last had open.
import './app/policy';
import './styles/base.css';
import { effect } from '@preact/signals';
import { render } from 'preact';
import { act, findRoot, keepReading } from './app/act';
import { App } from './app/app';
import { Playground } from './app/playground';
import { Connection } from './engine/connection';
import { NEW_RELEASE, workOffline } from './engine/offline';
import { firstExample, openExample } from './workspace/example';
import { Keeper } from './workspace/keeper';
import { atKeptPlace } from './workspace/place';
import { lastOpen, setOwnPreference } from './workspace/storage';
import type { Workspace } from './workspace/workspace';

async function lastWorkspace(keeper: Keeper): Promise<Workspace> {
  await keeper.recover();
  const id = lastOpen();
  if (id === undefined) return openExample(firstExample);
  // From now on this tab has a choice of its own, whatever other tabs open.
  setOwnPreference('open', id);
  if (!id.includes('/')) return (await keeper.find(id)) ?? openExample(firstExample);
  if (id === firstExample.id) return openExample(firstExample);
  const { examples } = await import('./workspace/examples').catch(() => ({ examples: [] }));
  return openExample(examples.find((example) => example.id === id) ?? firstExample);
}

async function start(): Promise<void> {
  const connection = new Connection();
  connection.prepare();
  const keeper = new Keeper();
  keeper.current.value = atKeptPlace(await lastWorkspace(keeper));
  const playground = new Playground(keeper, connection, findRoot);
  const follow = () => location.hash && act(playground, (it) => it.openAddress(playground));
  addEventListener('hashchange', () => void follow());
  await follow();
  // A narrow screen shows one pane, and what a first visit is about is the card.
  if (playground.workspace.example === firstExample.id) playground.pane.value = 'results';
  playground.start();
  keepReading(playground);
  render(<App playground={playground} />, document.getElementById('app') ?? document.body);

  // Nothing more is fetched until there is a result.
  await new Promise<void>((resolve) => {
    effect(() => {
      if (playground.project.value.state.value.latest) resolve();
    });
  });
  workOffline('./', () => {
    const action = { label: 'Reload', run: () => location.reload() };
    playground.notice.value = { text: NEW_RELEASE, action };
  });
  // Or the keys that follow Ctrl-P would reach the editor while its dialog was on its way.
  import('./app/dialogs').catch(() => undefined);
}

void start();
