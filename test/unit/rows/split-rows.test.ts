import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SLACK } from '../../../core/base/bytes.ts';
import { RowSplitter } from '../../../core/compare/prefilter/same-cells/scan/rows.ts';

const anyText = fc
  .array(fc.constantFrom(...'a#! é,;\t""\r\n\x01\x02\x1f'), { maxLength: 5 })
  .map((all) => all.join(''));
const quoted = anyText.map((text) => `"${text.replaceAll('"', '""')}"`);
const cell = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom('', 'a', '# a b', 'é\x1f', 'abcdefgh') },
  quoted,
  anyText,
);

test('checking a row accepts just what splitting it does, and finds the same end and line breaks', () => {
  let accepted = 0;
  const row = fc.array(cell, { minLength: 2, maxLength: 4 });
  const property = fc.property(
    row,
    fc.constantFrom(...',;\t!'),
    fc.constantFrom('\n', '\r\n'),
    (cells, delimiter, end) => {
      const bytes = Buffer.from(cells.join(delimiter) + end);
      const [split, checked] = ['split', 'check'].map((way) => {
        const view = new DataView(new Uint8Array([...bytes, ...Array(SLACK).fill(0)]).buffer);
        const splitter = Object.assign(new RowSplitter(view, { delimiter, width: 3 }), { limit: bytes.length });
        const next = way === 'split' ? splitter.split(0, 0, 3) : splitter.checkRow(0, 0);
        return next < 0 ? 'refused' : [next, splitter.breaks];
      });
      expect(checked).toEqual(split);
      if (split !== 'refused') accepted++;
    },
  );
  fc.assert(property, { seed: 16, numRuns: 20_000 });
  expect(accepted).toBeGreaterThan(2000);
});
