import type { ReactNode } from 'react';
import './disclosure.css';

interface Props {
  summary: string;
  open?: boolean;
  children: ReactNode;
}

/** Settings that are folded away until they are asked for. Unfolded, they scroll into view. */
export function Disclosure({ summary, open, children }: Props): ReactNode {
  return (
    <details
      className="disclosure"
      open={open}
      onToggle={({ currentTarget }) => {
        if (currentTarget.matches(':focus-within')) currentTarget.scrollIntoView({ block: 'nearest' });
      }}
    >
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
