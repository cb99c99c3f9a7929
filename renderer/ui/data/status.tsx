// The name, symbol and colour of each status.
import {
  CircleCheck,
  CircleDashed,
  CircleSlash,
  CircleX,
  Hourglass,
  type LucideIcon,
  OctagonAlert,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Status } from '../../../core/checks/outcome.ts';

export type ShownStatus = Status | 'not-run' | 'running' | 'cancelled' | 'interrupted';

/** A value of `data-tone`, which sets the colours --tone, --tone-bg and --tone-solid. */
export type Tone = ShownStatus | 'neutral' | 'accent' | 'master' | 'compared';

export const STATUSES: Record<ShownStatus, { label: string; icon: LucideIcon }> = {
  passed: { label: 'Passed', icon: CircleCheck },
  warning: { label: 'Warning', icon: TriangleAlert },
  failed: { label: 'Failed', icon: CircleX },
  error: { label: 'Error', icon: OctagonAlert },
  training: { label: 'Training', icon: Hourglass },
  'not-run': { label: 'Not run', icon: CircleDashed },
  running: { label: 'Running', icon: CircleDashed },
  cancelled: { label: 'Cancelled', icon: CircleSlash },
  interrupted: { label: 'Interrupted', icon: CircleSlash },
};

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  size?: 'medium' | 'large';
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, size, title, children }: BadgeProps): ReactNode {
  return (
    <span className="badge" data-tone={tone} data-size={size} title={title}>
      {Icon && <Icon />}
      <span className="truncate">{children}</span>
    </span>
  );
}

/** A status in its colour, with its symbol and, unless `children` replace it, its name. */
export function StatusBadge({
  status,
  size,
  children,
}: {
  status: ShownStatus;
  size?: BadgeProps['size'];
  children?: ReactNode;
}): ReactNode {
  const { label, icon } = STATUSES[status];
  return (
    <Badge tone={status} icon={icon} size={size}>
      {children ?? label}
    </Badge>
  );
}

/** The symbol alone. */
export function StatusIcon({ status }: { status: ShownStatus }): ReactNode {
  const { label, icon: Icon } = STATUSES[status];
  return <Icon className="toned" data-tone={status} role="img" aria-label={label} />;
}
