import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Menu } from '../ui/index.ts';

interface Props {
  /** Names the button that adds a column. */
  label: string;
  chosen: string[];
  columns: string[];
  onChange(chosen: string[]): void;
}

/** Some columns, in the order in which they were added. */
export function ColumnList({ label, chosen, columns, onChange }: Props): ReactNode {
  const items = columns
    .filter((name) => !chosen.includes(name))
    .map((name) => ({ label: name, onSelect: () => onChange([...chosen, name]) }));
  const trigger = (
    <Button size="small" variant="ghost" icon={Plus} aria-label={label} disabled={items.length === 0}>
      {chosen.length === 0 && 'Column'}
    </Button>
  );
  return (
    <div className="row wrap tight grow">
      {chosen.map((name) => (
        <Button
          key={name}
          size="small"
          className="dataset-column"
          title={name}
          aria-label={`Remove ${name}`}
          onClick={() => onChange(chosen.filter((other) => other !== name))}
        >
          <span className="truncate">{name}</span>
          <X />
        </Button>
      ))}
      <Menu trigger={trigger} items={items} />
    </div>
  );
}
