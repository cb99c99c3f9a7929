// The symbol and the colour of each status of a record or a cell.
import {
  BadgeCheck,
  CircleMinus,
  CirclePlus,
  CircleX,
  Equal,
  EqualApproximately,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { RecordStatus } from '../../../core/evidence/layout.ts';
import { RECORD_LABELS } from '../../../core/results/explain/wording.ts';
import type { Tone } from '../../ui/index.ts';

export type Mark = RecordStatus | 'accepted';

export const MARKS: Record<Mark, { tone: Tone; icon: LucideIcon }> = {
  failed: { tone: 'failed', icon: CircleX },
  warned: { tone: 'warning', icon: TriangleAlert },
  'only-master': { tone: 'master', icon: CircleMinus },
  'only-compared': { tone: 'compared', icon: CirclePlus },
  tolerated: { tone: 'passed', icon: EqualApproximately },
  equal: { tone: 'neutral', icon: Equal },
  accepted: { tone: 'accent', icon: BadgeCheck },
};

export const MARK_LABELS: Record<Mark, string> = { ...RECORD_LABELS, accepted: 'Accepted' };

/** A status's symbol in its colour. With `named`, screen readers get its name. */
export function MarkIcon({ mark, named }: { mark: Mark; named?: boolean }): ReactNode {
  const { tone, icon: Icon } = MARKS[mark];
  return <Icon className="toned" data-tone={tone} {...(named && { role: 'img', 'aria-label': MARK_LABELS[mark] })} />;
}
