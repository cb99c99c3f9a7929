// The names that the Mapping step gives to types and text rules.
import { CaseSensitive, Space } from 'lucide-react';
import type { ColumnType } from '../../core/project/column.ts';

export const TYPE_NAMES: Record<ColumnType, string> = {
  auto: 'Auto',
  text: 'Text',
  number: 'Number',
  date: 'Date',
  time: 'Time',
  boolean: 'Boolean',
  binary: 'Binary',
};

export const TEXT_RULES = [
  { rule: 'trim', label: 'Ignore outer spaces', icon: Space },
  { rule: 'ignoreCase', label: 'Ignore case', icon: CaseSensitive },
] as const;
