// Electron's entry point, which starts the desktop app or the command line.
import { resolve } from 'node:path';
import { app } from 'electron';
import { commandLineOf, runCommandLine } from './command-line.ts';
import { startDesktop } from './desktop.ts';

// From a checkout, Electron is given the app's folder among the arguments.
const args = process.argv.slice(1).filter((arg) => app.isPackaged || resolve(arg) !== resolve(app.getAppPath()));
const commandLine = commandLineOf(args);

if (commandLine) void runCommandLine(commandLine);
else startDesktop(args.filter((arg) => !arg.startsWith('-')));
