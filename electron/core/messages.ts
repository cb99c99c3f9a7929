// The messages between Electron's main process and the core's.
import type { Reply } from '../../core/api/endpoint.ts';
import type { WindowEvents } from '../bridge.ts';

export type WindowEvent = {
  [Name in keyof WindowEvents]: [name: Name, payload: WindowEvents[Name]];
}[keyof WindowEvents];

export type ToCore =
  { kind: 'call'; call: string; name: string; input: unknown } | { kind: 'cancel'; call: string } | { kind: 'close' };

export type FromCore = { kind: 'reply'; call: string; reply: Reply } | { kind: 'event'; event: WindowEvent };
