#!/usr/bin/env node
// The `tieout` command. The compile cache is turned on before the rest is loaded, so that it starts sooner.
import module from 'node:module';

module.enableCompileCache?.();

const { main } = await import('./program.ts');
process.exitCode = await main(process.argv.slice(2));
