// The Connections screen.
import { Database, KeyRound, Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../core/base/words.ts';
import { DATABASE_NAMES, DATABASES } from '../../core/connectors/registry.ts';
import { accountOf, type Connection } from '../../core/project/connection.ts';
import { usersOf } from '../../core/project/connection-uses.ts';
import { call } from '../api.ts';
import { attempt } from '../app/attempt.ts';
import { useCall } from '../app/use-call.ts';
import { connectionsOnly } from '../project/cut-down.ts';
import { editProject, useProject } from '../project/store.ts';
import { Badge, Button, confirm, EmptyState, IconButton, Notice } from '../ui/index.ts';
import { editConnection, PASSWORD_PLACES } from './connection-dialog.tsx';
import { ConnectionTestResult, useConnectionTest } from './connection-test.tsx';
import { PasswordPrompt } from './password-prompt.tsx';

const TLS_BADGES = { verify: 'TLS verified', trust: 'Any certificate trusted', off: 'No TLS' };

function ConnectionCard({ name, stored }: { name: string; stored: Connection }): ReactNode {
  const project = useProject();
  const input = { project: connectionsOnly(project), name };
  const { data, problem, reload } = useCall('connections.describe', input);
  const test = useConnectionTest(input);
  const connection = data?.connection ?? stored;
  const { type, tls = 'verify' } = connection;
  const uses = usersOf(project, name).length;

  async function remove(): Promise<void> {
    const message = uses > 0 ? `${counted(uses, 'dataset')} will need another connection.` : undefined;
    if (await confirm({ title: `Delete ${name}?`, message, action: 'Delete' }))
      editProject((draft) => delete draft.connections?.[name]);
  }
  const forget = (): Promise<void> => attempt(() => call('connections.forgetPassword', { connection })).then(reload);
  const retest = (): void => {
    reload();
    void test.start();
  };

  return (
    <li className="card pad stack" aria-label={name}>
      <div className="row">
        <span className="connection-icon">
          <Database />
        </span>
        <div className="stack tight grow">
          <div className="row">
            <h2 className="truncate">{name}</h2>
            <Badge>{DATABASES[type].name}</Badge>
            <Badge tone={tls === 'verify' ? 'passed' : 'warning'}>{TLS_BADGES[tls]}</Badge>
          </div>
          <span className="muted small truncate">
            {[
              [accountOf(connection), connection.sid ?? connection.database].filter(Boolean).join('/'),
              counted(uses, 'dataset'),
              data?.passwordIn &&
                `Password ${PASSWORD_PLACES[data.passwordIn].replace(/^./, (first) => `kept ${first.toLowerCase()}`)}`,
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
        </div>
        <Button onClick={test.start} busy={test.busy}>
          Test
        </Button>
        <IconButton icon={Pencil} label="Edit" onClick={() => editConnection(name).then(reload)} />
        <IconButton icon={KeyRound} label="Forget the password" disabled={!data?.passwordIn} onClick={forget} />
        <IconButton icon={Trash2} label="Delete" onClick={remove} />
      </div>
      {data?.replacedBy && <Notice>{data.replacedBy} is set, and replaces this connection.</Notice>}
      {test.problem?.code === 'password' ? (
        <PasswordPrompt connection={name} onDone={retest} />
      ) : (
        <ConnectionTestResult problem={problem} {...test} />
      )}
    </li>
  );
}

export function ConnectionsScreen(): ReactNode {
  const connections = Object.entries(useProject().connections ?? {});
  const add = (
    <Button variant={connections.length === 0 ? 'primary' : 'default'} icon={Plus} onClick={() => editConnection()}>
      New connection
    </Button>
  );
  return (
    <div className="screen">
      {connections.length > 0 && (
        <div className="toolbar">
          <span className="grow muted">Tieout only reads, and passwords never go into the project.</span>
          {add}
        </div>
      )}
      {connections.length === 0 ? (
        <EmptyState icon={Database} title="No connections yet" action={add}>
          Compare tables, views and queries in {DATABASE_NAMES}. Tieout only reads, and passwords never go into the
          project.
        </EmptyState>
      ) : (
        <div className="grow scroll pad">
          <ul className="plain-list stack connection-list">
            {connections.map(([name, connection]) => (
              <ConnectionCard key={name} name={name} stored={connection} />
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
