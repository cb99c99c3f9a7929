// The tabs that choose among a pair's tests, and which test is shown first.
import { List } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ShownStatus, StatusIcon } from '../ui/index.ts';
import './running.css';

export interface TestChoice {
  id: string;
  title: string;
  status: ShownStatus;
}

const URGENCY: ShownStatus[] = ['error', 'failed', 'warning'];

/** The test that was asked for, or else the one that most needs a look. */
export function chosenTest<T extends TestChoice>(tests: readonly T[], id: string | undefined): T | undefined {
  const urgent = URGENCY.flatMap((status) => tests.filter((test) => test.status === status));
  return tests.find((test) => test.id === id) ?? urgent[0] ?? tests[0];
}

/** Past this many tests, a pair's results open on the list of them all. */
const MOST_TABS = 6;

export function opensOnOverview(tests: readonly TestChoice[], id: string | undefined): boolean {
  return tests.length > MOST_TABS && !tests.some((test) => test.id === id);
}

interface Props {
  tests: readonly TestChoice[];
  /** Undefined stands for the list of all tests. */
  current?: string;
  onChange(id?: string): void;
}

/** A tab for each test or, where there are many, for the list of all and for those that need a look. */
export function TestSwitcher({ tests, current, onChange }: Props): ReactNode {
  if (tests.length < 2 || current === undefined) return null;
  const many = tests.length > MOST_TABS;
  const tabs = many ? tests.filter(({ id, status }) => id === current || URGENCY.includes(status)) : tests;
  return (
    <nav className="test-switcher" aria-label="Tests">
      {many && (
        <Button size="small" icon={List} onClick={() => onChange()}>
          All {tests.length} tests
        </Button>
      )}
      <div className="row tight grow test-strip">
        {tabs.map(({ id, title, status }) => (
          <button
            key={id}
            type="button"
            className="nav-item"
            title={title}
            aria-current={id === current ? 'page' : undefined}
            ref={id === current ? reveal : undefined}
            onClick={() => onChange(id)}
          >
            <StatusIcon status={status} />
            <span className="truncate">{title}</span>
          </button>
        ))}
      </div>
    </nav>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ inline: 'nearest', block: 'nearest' });
}
