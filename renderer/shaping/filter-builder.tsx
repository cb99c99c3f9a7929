import { ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SqlDialect } from '../sql-editor/index.tsx';
import { writtenName } from '../sql-editor/names.ts';
import { Button, Input, Popover, Select } from '../ui/index.ts';

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** An amount is written as a number, since a database would round it, as text, to the type of the column. */
const amount = (text: string): string => (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) ? text : quoted(text));

/** A whole number may be a code in a text column, and as text it is right for both kinds of column. */
const exact = (text: string): string => (text.includes('.') ? amount(text) : quoted(text));

const CONDITIONS = {
  is: (column: string, value: string) => `${column} = ${exact(value)}`,
  'is not': (column: string, value: string) => `(${column} <> ${exact(value)} or ${column} is null)`,
  'is at least': (column: string, value: string) => `${column} >= ${amount(value)}`,
  'is at most': (column: string, value: string) => `${column} <= ${amount(value)}`,
  'is more than': (column: string, value: string) => `${column} > ${amount(value)}`,
  'is less than': (column: string, value: string) => `${column} < ${amount(value)}`,
  contains: (column: string, value: string) =>
    `${column} like ${quoted(`%${value.replace(/[!%_]/g, '!$&')}%`)} escape '!'`,
  'is empty': (column: string) => `${column} is null`,
  'is not empty': (column: string) => `${column} is not null`,
};

type Condition = keyof typeof CONDITIONS;

interface Props {
  dialect: SqlDialect;
  columns: string[];
  onAdd(condition: string): void;
}

/** Writes a common condition for those who do not know SQL. */
export function FilterBuilder({ dialect, columns, onAdd }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const [picked, setColumn] = useState<string>();
  const [condition, setCondition] = useState<Condition>('is');
  const [value, setValue] = useState('');
  const column = picked ?? columns[0] ?? '';
  const needsValue = !condition.endsWith('empty');
  const trigger = (
    <Button icon={ListFilter} disabled={columns.length === 0}>
      Add a condition
    </Button>
  );
  return (
    <Popover label="Add a condition" align="end" width={440} trigger={trigger} open={open} onOpenChange={setOpen}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          onAdd(CONDITIONS[condition](writtenName(column, dialect), value));
          setOpen(false);
          setValue('');
        }}
      >
        <Select aria-label="Column" className="grow" value={column} options={columns} onChange={setColumn} />
        <Select
          aria-label="Condition"
          value={condition}
          options={Object.keys(CONDITIONS) as Condition[]}
          onChange={(next: Condition) => setCondition(next)}
        />
        {needsValue && (
          <Input
            aria-label="Value"
            className="grow"
            placeholder="Value"
            title="Write a number as 1234.5 and a date as 2026-12-31"
            value={value}
            onChange={setValue}
          />
        )}
        <Button type="submit" variant="primary" disabled={needsValue && value === ''}>
          Add
        </Button>
      </form>
    </Popover>
  );
}
