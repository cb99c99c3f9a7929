// Spinners, progress bars, empty states and notices.
import { Info, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { type ShownStatus, STATUSES, type Tone } from './status.tsx';

/** The length of a step in the animations of spinners and progress bars. */
const STEP_MS = 100;

interface Paced {
  /** With this it moves a step for each, in place of moving by itself, and so adds no frames to those of its owner. */
  beats?: number;
}

function stepAt(beats: number | undefined): CSSProperties | undefined {
  if (beats === undefined) return undefined;
  return { animationPlayState: 'paused', animationDelay: `${-(beats + 0.5) * STEP_MS}ms` };
}

export function Spinner({ beats }: Paced): ReactNode {
  return <LoaderCircle className="spinner" style={stepAt(beats)} />;
}

/** Fills its place while something loads. It fades in late, so that a quick load shows nothing. */
export function Loading({ label = 'Loading…' }: { label?: string }): ReactNode {
  return (
    <div className="empty loading muted" role="status">
      <Spinner />
      {label}
    </div>
  );
}

/** Until `fraction` is known and above nothing, it shows that work goes on without saying how much is left. */
export function ProgressBar({ label, fraction, beats }: { label: string; fraction?: number } & Paced): ReactNode {
  const percent = Math.round((fraction ?? 0) * 100) || undefined;
  return (
    <div className="progress" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={percent === undefined ? stepAt(beats) : { width: `${percent}%` }} />
    </div>
  );
}

interface MessageProps {
  icon?: LucideIcon;
  /** Buttons for what to do next. */
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: MessageProps & { title: string }): ReactNode {
  return (
    <div className="empty">
      {Icon && (
        <span className="empty-icon">
          <Icon />
        </span>
      )}
      <h2>{title}</h2>
      {children && <p className="muted">{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

/** A tinted line of news within a screen. */
export function Notice({ tone = 'neutral', icon, action, children }: MessageProps & { tone?: Tone }): ReactNode {
  const Icon = icon ?? (tone in STATUSES ? STATUSES[tone as ShownStatus].icon : Info);
  return (
    <div className="notice" data-tone={tone} role={tone === 'error' ? 'alert' : undefined}>
      <Icon />
      <div className="grow">{children}</div>
      {action && <div className="row">{action}</div>}
    </div>
  );
}
