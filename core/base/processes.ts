// What can be asked about this process and others.

export function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Whether this Node can load SQLite. The native module crashes the process on an older one. */
export function canLoadSqlite(): boolean {
  return Number.parseInt(process.versions.node, 10) >= 22;
}
