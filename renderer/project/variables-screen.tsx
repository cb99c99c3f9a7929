// The Variables screen.
import { AtSign, Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { listed } from '../../core/base/words.ts';
import { moveFocusInList } from '../ui/hooks/list-keys.ts';
import { Button, confirm, EmptyState, IconButton, Input } from '../ui/index.ts';
import { editProject, useProject } from './store.ts';
import { addVariable, renameVariable } from './variable-actions.ts';

async function deleteVariable(name: string, users: string[]): Promise<void> {
  const message =
    users.length > 0 ? `It is used by ${listed(users)}, which will give Error without it.` : 'Nothing uses it.';
  if (await confirm({ title: `Delete ${name}?`, message, action: 'Delete' }))
    editProject(({ variables }) => delete variables?.[name]);
}

const takeFocus = (input: HTMLInputElement | null): void => input?.focus();

export function VariablesScreen(): ReactNode {
  const { variables = {}, pairs, datasets = {}, monitorGroups = [] } = useProject();
  const [added, setAdded] = useState<string>();
  const parts = useMemo(
    () =>
      [...[...pairs, ...monitorGroups].map((part) => [part.name, part] as const), ...Object.entries(datasets)].map(
        ([name, part]) => ({ name, json: JSON.stringify(part) }),
      ),
    [pairs, datasets, monitorGroups],
  );
  const add = (
    <Button icon={Plus} onClick={() => addVariable().then(setAdded)}>
      New variable
    </Button>
  );
  const use = (
    <>
      Write <code>@Name;</code> in a bound, a filter, a query or a file path.
    </>
  );

  if (Object.keys(variables).length === 0) {
    return (
      <EmptyState icon={AtSign} title="No variables" action={add}>
        A variable is a value that you set once and change each month, such as a period or a limit. {use}
      </EmptyState>
    );
  }
  return (
    <div className="screen">
      <div className="toolbar">
        <span className="grow muted">{use}</span>
        {add}
      </div>
      <div className="grow scroll">
        <table className="table fixed">
          <thead>
            <tr>
              <th style={{ width: 260 }}>Name</th>
              <th style={{ width: '30%' }}>Value</th>
              <th>Used by</th>
              <th style={{ width: 88 }}>
                <span className="visually-hidden">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody onKeyDown={moveFocusInList}>
            {Object.entries(variables).map(([name, value]) => {
              const users = parts.filter(({ json }) => json.includes(`@${name};`)).map((part) => part.name);
              return (
                <tr key={name}>
                  <th scope="row" className="truncate" title={name}>
                    {name}
                  </th>
                  <td>
                    <Input
                      ref={name === added ? takeFocus : undefined}
                      className="wide"
                      aria-label={`Value of ${name}`}
                      value={value}
                      onChange={(text) =>
                        editProject((draft) => (draft.variables = { ...draft.variables, [name]: text }))
                      }
                    />
                  </td>
                  <td className="truncate muted">{listed(users, 3) || 'Nothing yet'}</td>
                  <td className="num">
                    <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => renameVariable(name)} />
                    <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => deleteVariable(name, users)} />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}
