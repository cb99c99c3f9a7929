// Each pass on a few rows, where the answer can be seen.
import { describe, expect, test } from 'vitest';
import { passPlansOf } from '../../../core/catalogue/match-options.ts';
import { matchRows } from '../../../core/matching/engine.ts';
import { splitText } from '../../../core/matching/score/words.ts';
import { groupsOf, requestFor } from '../../support/cash-books.ts';

/** Rows are `[day, cents, text]`. Gives each group as its status, its rule and its rows, such as `m0 c1`. */
async function match(master, compared, more = {}) {
  const side = (rows, letter) =>
    rows.map(([day, amount, text], at) => ({ day, amount, cells: [text], name: letter + at }));
  const book = { master: side(master, 'm'), compared: side(compared, 'c') };
  const groups = groupsOf(book, await matchRows(requestFor(book, more)));
  return groups
    .map(
      ({ status, rule, rows }) =>
        `${status} ${rule}: ${rows
          .map(({ name }) => name)
          .sort()
          .join(' ')}`,
    )
    .sort();
}

test.each([
  ['Chq#0010413', ['chq', '10413']],
  ['dep8737 Müller', ['dep', '8737', 'muller']],
  ['MUELLER RE-2027-0413', ['muller', 're', '2027', '413', '20270413']],
  ['a95b181b', ['a95b181b']],
  ['Ørsted—東京 12–34\t5.6', ['ørsted', '東京', '12', '34', '5', '6', '56']],
])('%s has the tokens %j', (text, tokens) => {
  const found = [];
  splitText(text, (token) => found.push(token));
  expect(found).toEqual(tokens);
});

describe('one against one', () => {
  test('one round amount on each side is enough', async () => {
    expect(await match([[1, 10000, 'Rent']], [[2, 10000, 'STANDING ORDER']])).toEqual(['matched amount: c0 m0']);
  });

  test('references tell equal amounts apart, whatever the dates suggest', async () => {
    const found = await match(
      [
        [1, -50000, 'Chq 4410'],
        [3, -50000, 'Chq 4411'],
      ],
      [
        [3, -50000, 'CHECK 004411'],
        [5, -50000, 'CHECK 004410'],
      ],
    );
    expect(found).toEqual(['matched reference: c0 m1', 'matched reference: c1 m0']);
  });

  test('so do names that are cut short', async () => {
    const found = await match(
      [
        [1, 50000, 'Harrow Joinery'],
        [1, 50000, 'Kestrel Freight'],
      ],
      [
        [2, 50000, 'CR KESTREL FRE'],
        [2, 50000, 'CR HARROW JOIN'],
      ],
    );
    expect(found).toEqual(['matched amount: c0 m1', 'matched amount: c1 m0']);
  });

  test('two different cheque numbers are no match', async () => {
    expect(await match([[1, -48213, 'Chq 4410']], [[2, -48213, 'CHECK 004977']])).toEqual([]);
  });

  test('equal rivals are only suggested', async () => {
    const found = await match(
      [
        [1, 48213, 'Harrow'],
        [1, 48213, 'Kestrel'],
      ],
      [[2, 48213, 'CREDIT']],
    );
    expect(found).toEqual([expect.stringMatching(/^suggested amount: c0 m/)]);
  });

  test('the window has both its ends, and what lies beyond it is only suggested, and only by a reference', async () => {
    const master = [
      [10, 111, 'a'],
      [10, 222, 'b'],
      [10, 333, 'c'],
      [10, 444, 'd'],
      [10, 555, 'Chq 7001'],
      [40, 666, 'Chq 7002'],
    ];
    const compared = [
      [10, 111, 'w'],
      [15, 222, 'x'],
      [16, 333, 'y'],
      [9, 444, 'z'],
      [40, 555, '7001'],
      [10, 666, '7002'],
    ];
    expect(await match(master, compared)).toEqual([
      'matched amount: c0 m0',
      'matched amount: c1 m1',
      'suggested reference: c4 m4',
      'suggested reference: c5 m5',
    ]);
  });

  test.each([
    ['reference', [[30, 90037, 'CHECK 7001']], 'c0 m0'],
    [
      'several',
      [
        [2, 60000, 'REF 7001'],
        [30, 30037, 'REF 7001'],
      ],
      'c0 c1 m0',
    ],
  ])('a late %s is matched only if the window was proposed', async (rule, compared, rows) => {
    const master = [[1, 90037, 'Chq 7001']];
    expect(await match(master, compared)).toEqual([`suggested ${rule}: ${rows}`]);
    expect(await match(master, compared, { within: undefined })).toEqual([`matched ${rule}: ${rows}`]);
  });

  test.each(['2027', '05/03/2027', '2027-03-05', '03/2027', '05.03.27'])(
    'the date %s is no reference',
    async (date) => {
      const day = Date.UTC(2027, 2, 5) / 86_400_000;
      const rent = [[day, -90000, `Rent ${date}`]];
      expect(await match(rent, [[day + 1, -3500, `CARD FEE ${date}`]])).toEqual([]);
      expect(await match(rent, [[day + 40, -90000, `TAX ${date}`]], { within: undefined })).toEqual([]);
    },
  );

  test('rows that differ only in date go oldest first, which places more than nearest first', async () => {
    const found = await match(
      [
        [0, 999, 'Plan'],
        [4, 999, 'Plan'],
        [9, 999, 'Plan'],
      ],
      [
        [4, 999, 'CARD 5512871'],
        [8, 999, 'CARD 9904312'],
      ],
    );
    expect(found).toEqual(['matched amount: oldest first: c0 m0', 'matched amount: oldest first: c1 m1']);
  });

  test('a tolerance is exact at its bound, and a percent is of the master', async () => {
    const master = [
      [1, 100000, 'Inv 8801'],
      [1, 100000, 'Inv 8802'],
    ];
    const compared = [
      [1, 99000, 'PAY 8801'],
      [1, 98999, 'PAY 8802'],
    ];
    const expected = ['matched reference: c0 m0', 'open difference: another amount: c1 m1'];
    expect(await match(master, compared, { tolerance: { amount: '1', isPercent: true } })).toEqual(expected);
    expect(await match(master, compared, { tolerance: { amount: '10.009', isPercent: false } })).toEqual(expected);
  });
});

describe('one against several', () => {
  test('part payments share a reference', async () => {
    const found = await match(
      [[1, 100000, 'Invoice 5531']],
      [
        [2, 60000, 'INV5531'],
        [4, 40000, 'INV5531 REST'],
      ],
    );
    expect(found).toEqual(['matched several: c0 c1 m0']);
  });

  test('a slip is completed by a receipt of its day', async () => {
    const master = [
      [1, 31277, 'Till slip 6120'],
      [1, 20419, 'Till slip 6120'],
      [1, 45731, 'Till'],
      [1, 7303, 'Till'],
      [2, 45731, 'Till'],
    ];
    expect(await match(master, [[3, 97427, 'DEPOSIT 6120']])).toEqual(['matched several: c0 m0 m1 m2']);
  });

  test('rows that merely add up are left open', async () => {
    const master = [
      [1, 31277, 'Harrow'],
      [2, 20419, 'Kestrel'],
      [3, 45731, 'Lund'],
    ];
    expect(await match(master, [[4, 97427, 'TRANSFER']])).toEqual([]);
  });
});

test('a voided cheque cancels, and its replacement is matched', async () => {
  const master = [
    [1, -72050, 'Chq 3301 Lund'],
    [2, 72050, 'Void 3301 Lund'],
    [2, -72050, 'Chq 3302 Lund'],
  ];
  expect(await match(master, [[4, -72050, 'CHECK 3302']])).toEqual([
    'matched reference: c0 m2',
    'matched reversal: m0 m1',
  ]);
});

test.each([
  [-125430, 'digits transposed'],
  [-1524300, 'decimal point moved'],
  [152430, 'opposite sign'],
  [-152480, 'one digit differs'],
  [-99999, 'another amount'],
])('a cheque for -1,524.30 that is paid at %i is a difference: %s', async (paid, cause) => {
  expect(await match([[1, -152430, 'Chq 3301']], [[2, paid, 'CHECK 3301']])).toEqual([
    `open difference: ${cause}: c0 m0`,
  ]);
});

test('passes can be left out, renamed, widened and made to suggest', async () => {
  const passes = passPlansOf(
    [
      { kind: 'reference', enabled: false },
      { kind: 'amount' },
      { kind: 'amount', name: 'late', within: '0..30', suggestOnly: true },
    ],
    {},
  );
  const found = await match(
    [
      [1, 4711, 'Chq 3301'],
      [1, 5822, 'Fee'],
    ],
    [
      [2, 4711, '3301'],
      [20, 5822, 'FEE'],
    ],
    { passes },
  );
  expect(found).toEqual(['matched amount: c0 m0', 'suggested late: c1 m1']);
});

describe('beside pairs that carry their party’s name', () => {
  const PARTIES = ['Ashford', 'Belford', 'Corford', 'Martin', 'Martinez', 'Lund', 'Harrow', 'Kestrel', 'Orme', 'Quill'];
  const usual = (word, later) => PARTIES.map((name, at) => [2 * at + later, 1013 + 977 * at, `${word} ${name}`]);
  /** The groups that are not among the ten usual pairs. */
  const others = async (master, compared, more) => {
    const found = await match([...usual('Receipt', 0), ...master], [...usual('FPI', 1), ...compared], more);
    return found.filter((group) => !/^matched amount: c(\d) m\1$/.test(group));
  };

  test.each([
    ['Receipt Tanaka', 'FPI WHITLOCK'],
    ['Receipt Smith Plumbing', 'FPI JONES PLUMBING'],
    ['Receipt Martin', 'FPI MARTINEZ'],
  ])('%s is not matched with %s', async (ours, theirs) => {
    const found = await others([[8, 12000, ours]], [[9, 12000, theirs]]);
    expect(found).toBeOneOf([[], ['suggested amount: c10 m10']]);
  });

  test('an unusual amount and a shared name are enough, though each text has more', async () => {
    const found = await others([[8, 481237, 'Northwind Limited']], [[9, 481237, 'NORTHWIND LTD']]);
    expect(found).toEqual(['matched amount: c10 m10']);
  });

  test('a sum of other parties is only suggested', async () => {
    const parts = [
      [9, 4137, 'FPI ASHFORD'],
      [9, 6012, 'FPI BELFORD'],
    ];
    for (const name of ['Corford', 'Ashford'])
      expect(await others([[8, 10149, `Receipt ${name}`]], parts)).toEqual(['suggested several: c10 c11 m10']);
  });

  test.each([
    ['CARD 4921 CASINO', 'CARD 4921 AIRLINE', 'suggested'],
    ['DD 884213 NORTH GAS', 'UNPAID DD 884213 NORTH GAS', 'matched'],
  ])('%s and %s, with opposite amounts, are %s', async (first, second, status) => {
    for (const amount of [50000, 4999]) {
      const rows = [
        [3, -amount, first],
        [25, amount, second],
      ];
      expect(await others([], rows)).toEqual([`${status} reversal: c10 c11`]);
    }
  });

  test.each([
    [125000, 'suggested'],
    [125037, 'matched'],
  ])('%i with a shared number, months outside a window that was proposed, is %s', async (amount, status) => {
    const found = await others([[1, amount, 'Unit 1204']], [[60, amount, 'UNIT 1204']], { within: undefined });
    expect(found).toEqual([`${status} reference: c10 m10`]);
  });
});
