// A step's result keeps its value in a file that writes numbers or dates in another way.
import { expect, it } from 'vitest';
import { testFolder } from '../../support/files.ts';

const files = testFolder();
const GERMAN = 'id;sign;x;y;day\n1;-;12,34;1.000,50;31.01.2026\n2;-;23,45;2,5;01.02.2026\n';
const TENTH = { name: 'tenth', column: 'x', formula: [{ step: 'divide', value: '10' }] };
const ifFirst = (operands) => ({ step: 'if', column: 'id', operator: 'is', value: '1', ...operands });

/** The numbers that the last column is taken to hold. */
async function values(settings, column, order) {
  const computed = [...settings.computed, { name: 'value', column, formula: [{ step: 'add', value: '0' }] }];
  const { rows } = await files.read('german.csv', GERMAN, { ...settings, computed, order });
  return rows.map((row) => Number(row.at(-1)));
}

it.each([
  [{ column: 'tenth', formula: [{ step: 'replace', find: '-', with: '' }] }, [1.234, 2.345]],
  [{ column: 'tenth', formula: [{ step: 'replace', find: '.', with: ',' }] }, [1.234, 2.345]],
  [{ column: 'tenth', formula: [ifFirst({ use: '0', otherwise: { column: 'tenth' } })] }, [0, 2.345]],
  [{ column: 'y', formula: [ifFirst({ use: { column: 'tenth' } })] }, [1.234, 2.5]],
  [{ column: 'tenth', formula: [ifFirst({ use: { column: 'y' } })] }, [1000.5, 2.345]],
  [{ column: 'tenth', codes: [['0', '']] }, [1.234, 2.345]],
  [{ join: ['sign', 'tenth'], separator: '' }, [-1.234, -2.345]],
])('keeps a calculated number through %j', async (computed, expected) =>
  expect(await values({ computed: [TENTH, { name: 'z', ...computed }] }, 'z')).toEqual(expected),
);

it.each([
  [{ use: '1.125', otherwise: '1' }, [1.125, 1]],
  [{ use: '1.125' }, [1.125, 2.5]],
  [{ use: '0.5' }, [0.5, 2.5]],
  [{ use: '+1.125' }, [1.125, 2.5]],
  [{ use: '1,125' }, [1.125, 2.5]],
])('reads a number that is typed into an if with a decimal point: %j', async (operands, expected) =>
  expect(await values({ computed: [{ name: 'z', column: 'y', formula: [ifFirst(operands)] }] }, 'z')).toEqual(expected),
);

it.each([
  ['id;rate\n1;2\n', [2, 1.125]],
  ['id;rate\n1;2,5\n', [2.5, 1.125]],
  ['id,rate\n1,2.5\n', [2.5, 1.125]],
])("reads a lookup's otherwise with a decimal point: %j", async (content, expected) => {
  const dataset = { file: files.write('rates.csv', content), header: true };
  const lookups = [{ dataset, on: [['id', 'id']], bring: ['rate'], otherwise: '1.125' }];
  expect(await values({ lookups, computed: [] }, 'rate')).toEqual(expected);
});

it("unpivots calculated numbers beside the file's own", async () => {
  const settings = { computed: [TENTH], unpivot: { columns: ['tenth', 'y'], name: 'what', value: 'z' } };
  expect(await values(settings, 'z', ['computed', 'unpivot', 'computed'])).toEqual([1.234, 1000.5, 2.345, 2.5]);
});

it('refuses to put dates of two orders in one column', async () => {
  const dataset = { file: files.write('due.csv', 'id,due\n1,01/02/2026\n2,12/31/2026\n') };
  const settings = {
    lookups: [{ dataset, on: [['id', 'id']], bring: ['due'] }],
    unpivot: { columns: ['day', 'due'], name: 'what', value: 'z' },
  };
  await expect(files.read('german.csv', GERMAN, settings)).rejects.toThrow('may not both have the day first');
});

it('leaves a typed code as it is beside codes with a point', async () => {
  const computed = [
    { name: 'account', column: 'account', formula: [{ step: 'if', operator: 'is empty', use: '9.999' }] },
  ];
  const { rows } = await files.read('accounts.csv', 'account;x\n1.100;2,5\n;3,5\n', { computed, header: true });
  expect(rows.map(([account]) => account)).toEqual(['1.100', '9.999']);
});
