// Every relative link in the README, the changelog and the manual leads to a file, and to a heading if it names one.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../build/toolchain.ts';

const MANUAL = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));

function withoutCodeBlocks(markdown) {
  return markdown.replace(/^ *```[\s\S]*?^ *```/gm, '');
}

function relativeLinks(markdown) {
  const prose = withoutCodeBlocks(markdown).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\(([^)\s]+)[^)]*\)/g)].map(([, link]) => link).filter((link) => !/^[a-z]+:/.test(link));
}

/** As GitHub makes them: lower case, no punctuation, a hyphen for each space, and a number on a repeated heading. */
function anchors(markdown) {
  const slugs = [...withoutCodeBlocks(markdown).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .replace(/\]\([^)]*\)/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

function resolves(page, link) {
  const [path, anchor] = link.split('#').map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchors(readFileSync(target, 'utf8')).includes(anchor));
}

test.each(['README.md', 'CHANGELOG.md', ...MANUAL])('the links in %s resolve', (name) => {
  const page = join(ROOT, name);
  expect(relativeLinks(readFileSync(page, 'utf8')).filter((link) => !resolves(page, link))).toEqual([]);
});

test('a link to a missing file or heading is caught', () => {
  const markdown = '[a](gone.md) [b](#gone) [c](docs/tests.md#the-catalogue) [d](https://example.com) `[e](code.md)`';
  const broken = relativeLinks(markdown).filter((link) => !resolves(join(ROOT, 'README.md'), link));
  expect(broken).toEqual(['gone.md', '#gone']);
});
