#!/usr/bin/env node
// The `tieout` command. The compile cache is turned on before the rest is loaded, so that it starts sooner.
import module from 'node:module';

// An older Node would fail part of the way through, or with the status that means Failed. This method came with Node 26.
if (!('getOrInsert' in Map.prototype)) {
  console.error(`Tieout needs Node 26 or later, and this is Node ${process.versions.node}. See https://nodejs.org.`);
  process.exit(2);
}

module.enableCompileCache();

const { main } = await import('./program.ts');
process.exitCode = await main(process.argv.slice(2));
