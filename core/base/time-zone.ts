// The names of time zones.

/** A time zone's standard name, or nothing if there is no such zone. */
export function standardZone(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
