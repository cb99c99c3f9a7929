// What the preload gives the window. The window uses it through renderer/api.ts.
import type { Events, Reply } from '../core/api/endpoint.ts';
import type { Progress } from '../core/base/session.ts';

/** The native menus' items. The window carries them out, and listens for their shortcuts itself. */
export type MenuCommand =
  | 'new-comparison'
  | 'import-project'
  | 'export-project'
  | 'save'
  | 'export-mismatches'
  | 'undo'
  | 'redo'
  | 'find'
  | 'palette'
  | 'home'
  | 'history'
  | 'run'
  | 'cancel'
  | 'sample';

export interface WindowEvents extends Events {
  'app.command': MenuCommand;
  /** Files that Tieout was opened with: a project file, a signed pack, or data files to compare. */
  'app.openFiles': string[];
  'app.openRun': Omit<Events['app.notify'], 'title' | 'body'>;
  /** The core died and has started again. Calls that were under way have failed. */
  'app.restarted': null;
  /** Something that the user should know, such as a damaged store having been set aside. */
  'app.notice': string;
  'call.progress': Progress & { call: string };
}

export interface FileFilter {
  name: string;
  extensions: string[];
}

export interface OpenOptions {
  title?: string;
  filters?: FileFilter[];
  multiple?: boolean;
  /** Chooses folders instead of files. */
  folder?: boolean;
}

export interface SaveOptions {
  title?: string;
  defaultName: string;
  filters?: FileFilter[];
}

export interface Bridge {
  platform: string;
  request(call: string, name: string, input: unknown): Promise<Reply>;
  cancel(call: string): void;
  /** Events that came before the first listener for their name are held for it. Gives a function that stops listening. */
  on<Name extends keyof WindowEvents>(name: Name, listener: (payload: WindowEvents[Name]) => void): () => void;
  /** Empty if the user cancels. */
  chooseFiles(options: OpenOptions): Promise<string[]>;
  chooseSavePath(options: SaveOptions): Promise<string | undefined>;
  /** The path of a dropped file. */
  pathOf(file: File): string;
  /** Shows a file in the system's file manager. */
  reveal(path: string): void;
  /** Opens the diagnostic log in the system's viewer. */
  showLog(): void;
}
