import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { catalogueBench } from '../../support/catalogue.ts';

vi.setConfig({ testTimeout: 60_000 });

const { folder, run } = catalogueBench();

async function volumeOf(lastLine) {
  const file = join(folder, 'events.csv');
  writeFileSync(file, `id,note,amount\n${'1,"two\nlines",5\n'.repeat(30_000)}${lastLine}\n`);
  return (await run({ master: { file }, tests: [{ type: 'volume', backfill: false }] }))[0];
}

test('a lone volume monitor counts a file without loading it', async () => {
  const tables = vi.spyOn(Session.prototype, 'table');
  onTestFinished(() => tables.mockRestore());
  expect((await volumeOf('2,last,6')).measure).toBe('30001');
  expect(tables.mock.calls.map(([purpose]) => purpose)).not.toContain('rows');
});

test.each(['2,cut', '2,"cut', '2,too,many,cells'])('it gives no count for a file that ends in %s', async (line) => {
  expect((await volumeOf(line)).status).toBe('error');
});
