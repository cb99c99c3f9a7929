// Times, durations and sizes as the window writes them.

type Instant = string | number | Date;

const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const TIME = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });

/** `31 Dec 2026, 14:05`, in the machine's zone. */
export function formatMoment(instant: Instant): string {
  return MOMENT.format(new Date(instant));
}

/** `31 Dec`. */
export function formatDay(instant: Instant): string {
  return DAY.format(new Date(instant));
}

/** `14:05`. */
export function formatTime(instant: Instant): string {
  return TIME.format(new Date(instant));
}

/** `just now`, `5 min ago`, `3 h ago`, and after a day the date and time. */
export function formatAgo(instant: Instant): string {
  const minutes = Math.floor((Date.now() - new Date(instant).getTime()) / 60_000);
  if (minutes < 0 || minutes >= 24 * 60) return formatMoment(instant);
  if (minutes === 0) return 'just now';
  return minutes < 60 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 59_950) return `${(Math.max(milliseconds, 100) / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power > 1 ? 1 : 0)} ${units[power]}`;
}

/** The last part of a path, from any platform. */
export function fileName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
