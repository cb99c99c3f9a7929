import { expect, test } from 'vitest';
import { followDatasets } from '../../../renderer/project/names.ts';

const pairOf = (name, master, compared, id = 'a') => ({
  id,
  name,
  master: { file: master },
  compared: { file: compared },
});

/** The names of the project and its pairs once the first pair has been given these files. */
function namesAfter(before, [master, compared], isSaved = false) {
  const draft = structuredClone(before);
  draft.pairs[0] = pairOf(before.pairs[0].name, master, compared);
  followDatasets(before, draft, isSaved);
  return [draft.name, ...draft.pairs.map(({ name }) => name)];
}

const december = (name = 'books vs dec') => ({ name, pairs: [pairOf(name, '/x/books.csv', '/x/dec.csv')] });
const JANUARY = ['/x/books.csv', '/x/jan.xlsx'];

test('a name that came from the files follows them, and so does a project that was never saved', () => {
  expect(namesAfter(december(), JANUARY)).toEqual(['books vs jan', 'books vs jan']);
  expect(namesAfter(december(), JANUARY, true)).toEqual(['books vs dec', 'books vs jan']);
  expect(namesAfter(december('books vs dec 2'), JANUARY, true)[1]).toBe('books vs jan');
  expect(namesAfter(december(), ['/x/dec.csv', '/x/books.csv'])[1]).toBe('dec vs books');
});

test('a name that the user chose stays', () => {
  expect(namesAfter(december('Bank'), JANUARY)).toEqual(['Bank', 'Bank']);
});

test('a new pair is named as its files are chosen, and never like another pair', () => {
  const before = { name: 'Untitled', pairs: [pairOf('New pair 2'), pairOf('books vs jan', ...JANUARY, 'b')] };
  expect(namesAfter(before, ['/x/books.csv'])).toEqual(['books', 'books', 'books vs jan']);
  expect(namesAfter(before, JANUARY, true)).toEqual(['Untitled', 'books vs jan 2', 'books vs jan']);
});
