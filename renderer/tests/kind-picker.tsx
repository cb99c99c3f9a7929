import { Command } from 'cmdk';
import type { ReactNode } from 'react';
import { counted } from '../../core/base/words.ts';
import { byQuestion } from '../../core/catalogue/describe.ts';
import { TYPE_NAMES } from '../../core/catalogue/options.ts';
import { testKinds } from '../../core/catalogue/registry.ts';
import type { TestKind } from '../../core/catalogue/test-kind.ts';
import type { OpenPair } from '../project/store.ts';
import { PickerSearch } from '../ui/controls/picker-search.tsx';
import { matchesSearch, Select } from '../ui/index.ts';
import { fits, type OfferedColumn } from './use-columns.ts';

export interface Picking {
  search: string;
  column?: string;
}

interface Props {
  pair: OpenPair;
  columns: OfferedColumn[];
  picking: Picking;
  onChange(picking: Picking): void;
  onPick(kind: TestKind): void;
}

/** Whether a kind can run on the pair: it has a second dataset, or a baseline or another table can stand in for one. */
function suits({ compared, baseline }: OpenPair, { datasets, type, schema: { shape } }: TestKind): boolean {
  return (
    datasets === 1 ||
    compared !== undefined ||
    (baseline !== undefined && 'against' in shape) ||
    (type.startsWith('two-table') && 'dataset' in shape)
  );
}

export function KindPicker({ pair, columns, picking, onChange, onPick }: Props): ReactNode {
  const { search } = picking;
  const column = columns.find(({ name }) => name === picking.column);
  const fitting = (kind: TestKind): boolean =>
    column
      ? 'column' in kind.schema.shape && fits(kind.fits, column)
      : columns.length === 0 || columns.some((each) => fits(kind.fits, each));
  const offered = testKinds.filter(
    (kind) =>
      suits(pair, kind) && fitting(kind) && matchesSearch(search, kind.name, kind.type, kind.summary, kind.question),
  );
  // A search puts the tests that it names before those that only mention it.
  const rank = ({ name }: TestKind): number =>
    name.toLowerCase() === search.trim().toLowerCase() ? 0 : matchesSearch(search, name) ? 1 : 2;
  const choices = columns.map(({ name, type }) => ({
    value: name,
    label: type === 'empty' ? name : `${name} (${TYPE_NAMES[type]})`,
  }));
  return (
    <Command className="tests-picker" label="Search the tests" shouldFilter={false}>
      <PickerSearch
        autoFocus
        placeholder={`Search ${counted(offered.length, 'test')}`}
        value={search}
        onValueChange={(text) => onChange({ ...picking, search: text })}
      >
        <Select
          aria-label="For the column"
          value={picking.column ?? ''}
          options={[{ value: '', label: 'Any column, or the table' }, ...choices]}
          onChange={(name) => onChange({ ...picking, column: name || undefined })}
        />
      </PickerSearch>
      <Command.List label="Tests">
        <Command.Empty className="empty muted">
          No test fits this search{column && ` and ${column.name}`}.
        </Command.Empty>
        {byQuestion(offered.toSorted((a, b) => rank(a) - rank(b))).map(([question, kinds]) => (
          <Command.Group key={question} heading={question}>
            {kinds.map((kind) => (
              <Command.Item key={kind.type} value={kind.type} onSelect={() => onPick(kind)}>
                <strong>{kind.name}</strong> <span className="muted">{kind.summary}</span>
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}
