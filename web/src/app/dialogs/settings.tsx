// The workspace's settings, which a command line would give as flags, and this browser's.
import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Language } from '#wasm';
import { Dialog } from '../../components/dialog';
import { database } from '../../workspace/database';
import { isRef } from '../../workspace/document';
import { HEADERS_RELEASE } from '../../workspace/origins/headers';
import {
  base,
  chosenApi,
  DEFAULT_API,
  DEFAULT_BASE,
  parseBase,
} from '../../workspace/origins/host';
import { canBeRoot, folderOf, plainPath } from '../../workspace/paths';
import { setPreference } from '../../workspace/storage';
import { LanguageSelect } from '../header';
import type { DialogProps } from './props';

function Setting(props: {
  label: string;
  hint: string;
  children: (ids: object) => ComponentChildren;
}) {
  const id = useId();
  return (
    <div class="setting">
      <label for={id}>{props.label}</label>
      {props.children({
        id,
        'aria-describedby': `${id}-hint`,
        spellcheck: false,
        autocapitalize: 'off',
      })}
      <p id={`${id}-hint`} class="muted">
        {props.hint}
      </p>
    </div>
  );
}

/** The values as typed, with or without the flag that a command line would put before each. */
const items = (text: string, separator: RegExp, flag: RegExp) => [
  ...new Set(
    text
      .split(separator)
      .map((it) => it.trim().replace(flag, ''))
      .filter(Boolean),
  ),
];

export function SettingsDialog({ playground, onClose }: DialogProps) {
  const { workspace } = playground;
  const [chosen, setLanguage] = useState<Language>();
  const [fault, setFault] = useState<string>();
  const [isCleared, setCleared] = useState(false);

  const apply = async (form: HTMLFormElement): Promise<string | undefined> => {
    const typed = (name: string) => (new FormData(form).get(name) as string).trim();
    const folders = items(typed('folders'), /\n|\s(?=-I)/, /^-I\s*/).filter(
      (it) => !/^\.\/?$/.test(it),
    );
    const macros = items(typed('macros'), /[\s,]+/, /^-D/);
    const [headers, newBase] = [
      typed('headers') || undefined,
      parseBase(typed('base') || DEFAULT_BASE),
    ];
    const badFolder = folders.find((folder) => plainPath(folder) === undefined);
    const badMacro = macros.find((macro) => !/^[A-Za-z_]\w*$/.test(macro));
    if (badFolder)
      return `${badFolder} is outside the workspace. Give a folder such as llvm/include.`;
    if (badMacro) return `${badMacro} is not a macro’s name. TableGen’s macros have no values.`;
    if (headers !== undefined && !isRef(headers))
      return `Give a branch, tag or commit, such as ${HEADERS_RELEASE}.`;
    const newApi = typed('api') && parseBase(typed('api'));
    if (!newBase || newApi === undefined)
      return 'The address must begin with https://, http://127.0.0.1 or http://localhost.';

    const includeDirs = folders.flatMap((folder) => plainPath(folder) ?? []);
    const title = typed('title') || workspace.title;
    const hasNewHeaders = headers !== undefined && headers !== workspace.headers;
    const ofHeaders = hasNewHeaders
      ? await playground.connection.call('languageOfRef', headers)
      : undefined;
    const language = chosen ?? ofHeaders ?? workspace.language;
    const changed = {
      ...playground.workspace,
      title,
      root: typed('root') || workspace.root,
      includeDirs,
      macros,
      language,
      headers,
    };
    if (title !== workspace.title) changed.example = undefined;
    playground.timeline.perform('Changed the settings', changed);
    onClose();
    if (newBase === base && newApi === chosenApi) return;
    setPreference('github.api', newApi);
    setPreference('github.base', newBase);
    // The page's policy names the host, and a policy cannot be widened.
    location.reload();
  };
  const clear = async () => {
    await (await database()).clear('fetched');
    setCleared(true);
  };

  return (
    <Dialog title="Settings" onClose={onClose}>
      <form
        class="sections"
        onSubmit={(event) => {
          event.preventDefault();
          const form = event.currentTarget;
          void playground.attempt(async () => setFault(await apply(form)));
        }}
      >
        <section>
          <h3>This workspace</h3>
          <Setting label="Title" hint="Its name in the gallery and in links.">
            {(ids) => <input {...ids} name="title" class="field" defaultValue={workspace.title} />}
          </Setting>
          <Setting label="Root" hint="The file that is evaluated.">
            {(ids) => (
              <select {...ids} name="root" class="mono">
                {[
                  workspace.root,
                  ...[...workspace.files.keys()]
                    .filter((it) => it !== workspace.root && canBeRoot(it))
                    .sort(),
                ].map((path) => (
                  <option key={path} value={path}>
                    {path}
                  </option>
                ))}
              </select>
            )}
          </Setting>
          <Setting
            label="Include folders"
            hint={`Where an include is sought, one to a line. ${folderOf(workspace.root) || 'The root’s folder'} is searched first.`}
          >
            {(ids) => (
              <textarea
                {...ids}
                name="folders"
                class="field mono"
                rows={3}
                defaultValue={workspace.includeDirs.join('\n')}
              />
            )}
          </Setting>
          <Setting label="Macros" hint="Names for #ifdef, with spaces between.">
            {(ids) => (
              <input
                {...ids}
                name="macros"
                class="field mono"
                defaultValue={workspace.macros.join(' ')}
              />
            )}
          </Setting>
          <Setting
            label="Headers"
            hint="A ref of llvm-project from which to fetch llvm/… and mlir/… that your files lack. Leave it empty for this site’s own."
          >
            {(ids) => (
              <input
                {...ids}
                name="headers"
                class="field mono"
                placeholder={HEADERS_RELEASE}
                defaultValue={workspace.headers}
              />
            )}
          </Setting>
          <div class="setting">
            <span>Language</span>
            <LanguageSelect value={chosen ?? workspace.language} onChange={setLanguage} />
          </div>
        </section>
        <section>
          <h3>This browser</h3>
          <Setting
            label="Raw files’ address"
            hint="It must serve owner/repo/ref/path. Changing it reloads the page."
          >
            {(ids) => (
              <input
                {...ids}
                name="base"
                class="field mono"
                placeholder={DEFAULT_BASE}
                defaultValue={base}
              />
            )}
          </Setting>
          <Setting
            label="API’s address"
            hint="For pull requests, and branches with a slash. Left empty, it is GitHub’s if the raw files are. This page can contact no third host."
          >
            {(ids) => (
              <input
                {...ids}
                name="api"
                class="field mono"
                placeholder={DEFAULT_API}
                defaultValue={chosenApi}
              />
            )}
          </Setting>
        </section>
        {fault && (
          <p class="fault" role="alert">
            {fault}
          </p>
        )}
        <div class="row">
          <button
            type="button"
            class="button"
            disabled={isCleared}
            onClick={() => void playground.attempt(clear)}
          >
            {isCleared ? 'Cleared' : 'Clear fetched files'}
          </button>
          <span class="grow" />
          <button type="submit" class="button primary">
            Apply
          </button>
        </div>
      </form>
    </Dialog>
  );
}
