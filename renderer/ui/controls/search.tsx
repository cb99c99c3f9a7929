// The search box, and the rule by which a search matches.
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Input, type InputProps } from './inputs.tsx';

/** Whether every word of a search is somewhere in the texts. */
export function matchesSearch(search: string, ...texts: (string | undefined)[]): boolean {
  const all = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}

/** The Find command focuses the one that is on the screen. */
export function SearchInput({
  label,
  width = 220,
  ...rest
}: InputProps & { label: string; width?: number | string }): ReactNode {
  return (
    <span className="search" style={{ width }}>
      <Search />
      <Input type="search" aria-label={label} placeholder={label} {...rest} />
    </span>
  );
}
