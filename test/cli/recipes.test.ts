// Runs the commands in the manual's recipes, and holds each page to what they print and write.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../build/toolchain.ts';
import { writeRecipe } from '../../core/sample/recipe-files.ts';
import { RECIPES } from '../../core/sample/recipes.ts';
import { readSheets } from '../support/read-workbook.ts';
import { workspace } from '../support/workspace.ts';

const DOCS = join(ROOT, 'docs', 'recipes');
const FENCED = /^```(\w*)\n(.*?)^```$/gms;
/** A command, what it prints and its exit status. */
const EXAMPLE = /^\$ tieout (.*)\n((?:(?!\$ ).*\n)*)\$ echo \$\?\n(\d)\n/gm;
const AMOUNT = /\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+/g;
const COUNT = /(?:\d+ of|All) \d+ (?:records \w+|rows are open)/g;

const pageOf = (recipe) => readFileSync(join(DOCS, `${recipe}.md`), 'utf8');
const blocksOf = (page, language) =>
  [...page.matchAll(FENCED)].flatMap(([, own, text]) => (own === language ? text : []));
const wordsOf = (command) => command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
const amountsIn = (text) => (text.match(AMOUNT) ?? []).map((amount) => Number(amount.replaceAll(',', '')));

/** Matches all that was printed, where `…` stands for any part of it. */
function patternOf(shown) {
  const parts = shown.split(/\s*…\s*/).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's');
}

function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path.slice(folder.length), readFileSync(path, 'base64')]));
}

async function numbersInWorkbook(path) {
  const cells = Object.values(await readSheets(path)).flat(2);
  return cells.filter((cell) => typeof cell === 'number').map(Math.abs);
}

function copyOf(recipe) {
  const space = workspace();
  cpSync(join(DOCS, recipe), space.folder, { recursive: true });
  return space;
}

it('has a template for every recipe', () => {
  const pages = ['README', ...RECIPES].map((name) => `${name}.md`);
  expect(readdirSync(DOCS).sort()).toEqual([...pages, ...RECIPES].sort());
});

describe.each(RECIPES)('the %s recipe', (recipe) => {
  const page = pageOf(recipe);

  it('prints what it shows, and gives the figures that its text states', { timeout: 180_000 }, async () => {
    const { tieout, path } = copyOf(recipe);
    const session = blocksOf(page, 'console').join('');
    expect(session.replace(EXAMPLE, ''), 'what is not a command with its status').toBe('');
    let printed = '';
    const exported = [];
    for (const [, command, shown, expected] of session.matchAll(EXAMPLE)) {
      const words = wordsOf(command);
      const { status, out, err } = await tieout(...words);
      expect((out + err).replaceAll('\r\n', '\n'), command).toMatch(patternOf(shown));
      expect(status, command).toBe(Number(expected));
      printed += out;
      for (const written of words.filter((_, i) => /^--(export|report|carry-out)$/.test(words[i - 1]))) {
        expect(existsSync(path(written)), written).toBe(true);
        if (written.endsWith('.xlsx')) exported.push(...(await numbersInWorkbook(path(written))));
      }
    }

    const text = page.replace(FENCED, '');
    const settings = readFileSync(path(`${recipe}.tieout.json`), 'utf8');
    const known = [...amountsIn(printed), ...exported, ...amountsIn(settings)];
    expect(amountsIn(text).filter((amount) => !known.includes(amount))).toEqual([]);
    expect(text.match(COUNT).filter((count) => !printed.includes(count))).toEqual([]);
  });

  it('gives its template the same files, and leaves one that was changed alone', async () => {
    const { folder, path, file } = workspace();
    const project = await writeRecipe(recipe, folder);
    expect(filesIn(path(recipe))).toEqual(filesIn(join(DOCS, recipe)));
    file(join(recipe, `${recipe}.tieout.json`), 'changed');
    await writeRecipe(recipe, folder);
    expect(readFileSync(project, 'utf8')).toBe('changed');
  });
});

it('fails the nightly job on a bad night, and leaves the files that the job keeps', async () => {
  const { tieout, path } = copyOf('nightly');
  const [job] = blocksOf(pageOf('nightly'), 'yaml');
  const [, command] = /^ +tieout (.*)$/m.exec(job);
  const { status } = await tieout(...wordsOf(command.replace('/srv/orders/', '').replace('$DAY', '2027-09-15')));
  expect(status).toBe(1);
  expect(readFileSync(path('report.html'), 'utf8')).toContain('4 of 25 records failed');
  expect(readFileSync(path('mismatches', 'Orders - Compare rows.csv'), 'utf8')).toContain('70150');
});
