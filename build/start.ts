import { electronSwitches, findElectron, hasDisplay, ROOT, succeeds } from './toolchain.ts';

if (!hasDisplay()) console.error('There is no display, so the window is drawn off screen. Press Ctrl+C to stop.');

// Terminals inside other Electron apps set this, and it would start Electron as plain Node.
const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
const args = [...electronSwitches(), ROOT, ...process.argv.slice(2)];
process.exitCode = succeeds(findElectron() ?? 'electron', args, { env, cwd: process.env.INIT_CWD }) ? 0 : 1;
