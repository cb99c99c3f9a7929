// Asking where to save a file, and saying that it was saved.
import { toast } from '../ui/index.ts';

export interface FileKind {
  name: string;
  /** Without the first dot, such as `csv` or `tieout.json`. */
  extension: string;
}

/** Asks where to save, suggesting `name` without what a file's name cannot hold. */
export function askWhereToSave(name: string, kind: FileKind, title?: string): Promise<string | undefined> {
  return window.tieout.chooseSavePath({
    title,
    defaultName: `${name.replace(/[\\/:*?"<>|\p{Cc}]/gu, ' ').slice(0, 100)}.${kind.extension}`,
    filters: [{ name: kind.name, extensions: kind.extension.split('.').slice(-1) }],
  });
}

/** Says that a file was written, and offers to show it in its folder. */
export function toastSaved(message: string, path: string): void {
  toast(message, { status: 'passed', action: { label: 'Show', run: () => window.tieout.reveal(path) } });
}
