// Starts the playground on what the user last had open, or on the first example.
import './styles/base.css';
import { render } from 'preact';
import { App } from './app/app';
import { Playground } from './app/playground';
import { views } from './views/registry';
import { examples, openExample } from './workspace/examples';
import { preference, savedWorkspaces } from './workspace/storage';
import { emptyWorkspace, type Workspace } from './workspace/workspace';

function firstWorkspace(): Workspace {
  const open = preference('open');
  const saved = savedWorkspaces().saved.find(({ workspace }) => workspace.id === open);
  const example =
    examples.find(({ id }) => id === open) ?? examples.find(({ view }) => view === views[0]?.id);
  return saved?.workspace ?? (example ? openExample(example) : emptyWorkspace());
}

render(
  <App playground={new Playground(firstWorkspace())} />,
  document.getElementById('app') ?? document.body,
);
