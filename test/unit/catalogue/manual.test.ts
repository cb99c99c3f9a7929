import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { byQuestion, catalogueEntries } from '../../../core/catalogue/describe.ts';

const PAGE = join(import.meta.dirname, '../../../docs/tests.md');

function lineOf({ type, summary, options }) {
  const names = options.map(({ name, required }) => (required ? `**${name}**` : name));
  return `| \`${type}\` | ${summary} | ${names.join(', ')} |`;
}

test('the manual’s tables are those of the registry', async () => {
  const [written] = readFileSync(PAGE, 'utf8').split(/(?<=-->)/);
  const sections = byQuestion(catalogueEntries()).map(([question, entries]) =>
    [`### ${question}`, '', '| Type | Checks | Options |', '|---|---|---|', ...entries.map(lineOf)].join('\n'),
  );
  await expect(`${[written, ...sections].join('\n\n')}\n`).toMatchFileSnapshot(PAGE);
});

test('no two entries share a type or a name', () => {
  const entries = catalogueEntries();
  expect(new Set(entries.map(({ type }) => type)).size).toBe(entries.length);
  expect(new Set(entries.map(({ name }) => name)).size).toBe(entries.length);
});
