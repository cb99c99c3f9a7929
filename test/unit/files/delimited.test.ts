import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { openDataset } from '../../../core/datasets/open.ts';
import { contentOf, testFolder } from '../../support/files.ts';

const files = testFolder();
const read = (content, settings) => files.read('data.csv', content, settings);

const CLEAN = 'id,name,city\n1,Zoë,Köln\n2,Müller,\n';
const TABLE = {
  names: ['id', 'name', 'city'],
  rows: [
    ['1', 'Zoë', 'Köln'],
    ['2', 'Müller', null],
  ],
};
const LONG = `id,name\n${Array.from({ length: 60_000 }, (_, i) => `${i},plain text\n`).join('')}`;

describe('a file as people save it reads like a clean one', () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      semicolons: CLEAN.replaceAll(',', ';'),
      tabs: CLEAN.replaceAll(',', '\t'),
      pipes: CLEAN.replaceAll(',', '|'),
      'cells kept as text for Excel': CLEAN.replace(/[^,\n]+|(?<=,)$/gm, '="$&"'),
      'such cells in quotes': CLEAN.replace(/\d/g, '"=""$&"""'),
      tildes: CLEAN.replaceAll(',', '~'),
      "Hive's Ctrl-A": CLEAN.replaceAll(',', '\x01'),
      'double pipes': CLEAN.replaceAll(',', '||'),
      'a page break at the end': `${CLEAN}\f`,
      'a space after each comma': CLEAN.replaceAll(',', ', '),
      'a sep= line': `sep=^\r\n${CLEAN.replaceAll(',', '^')}`,
      'a byte order mark': `\ufeff${CLEAN}`,
      'a byte order mark before a quote': `\ufeff${CLEAN.replace('id', '"id"')}`,
      'UTF-16 LE': iconv.encode(CLEAN, 'utf16le', { addBOM: true }),
      'UTF-16 BE without a mark': iconv.encode(CLEAN, 'utf16be'),
      'Windows-1252': iconv.encode(CLEAN, 'cp1252'),
      gzip: gzipSync(CLEAN),
      'gzipped UTF-16': gzipSync(iconv.encode(CLEAN, 'utf16le', { addBOM: true })),
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      CR: CLEAN.replaceAll('\n', '\r'),
      'CR CR LF': CLEAN.replaceAll('\n', '\r\r\n'),
      'mixed line ends': CLEAN.replace('Köln\n', 'Köln\r\n'),
      'no last line end': CLEAN.trimEnd(),
      'a DOS end mark': `${CLEAN}\x1a`,
      'every cell quoted': CLEAN.replace(/[^,\n]+/g, '"$&"'),
      'blank rows': `\n\n${CLEAN.replaceAll('\n', '\n\n  \n')}`,
      'rows of separators': `,,\n${CLEAN.replaceAll('\n', '\n,,\n')}`,
      'trailing separators': CLEAN.replaceAll('\n', ',,\n'),
      'trailing separators in the header only': CLEAN.replace('\n', ',\n'),
      'trailing separators in the rows only': CLEAN.replace(/(?<!city)\n/g, ',\n'),
      'an empty first column': CLEAN.replace(/^(?=.)/gm, ','),
      'a title': `Customers\n${CLEAN}`,
      'titles padded by Excel': `Customers,,\nAs of 31 December,,\n,,\n${CLEAN}`,
      'a block of labels': `Account,12345\nPeriod,December\n\n${CLEAN}`,
      'titles with commas above semicolons': `Report, final\nOslo, 2026\n${CLEAN.replaceAll(',', ';')}`,
      'a title in quotes': `"Report, final"\n${CLEAN}`,
      'spaces round names': CLEAN.replace('name,', 'name ,'),
    }),
  )('%s', async (_, content) => expect(await read(content)).toMatchObject(TABLE));

  it.each([
    ['windows-1250', 'Łódź,Kraków\nGdańsk,Wrocław żółć\nPrzemyśl,Białystok'],
    ['windows-1251', 'Москва,Иванов\nПетров,Казань'],
    ['shift_jis', '東京,山田太郎\n大阪,すずき'],
    ['windows-1252', 'Señor,São Paulo\nÆrø,£5'],
    ['windows-1252', '“quoted” – it’s,€5'],
    ['windows-1252', 'Þór,Ýr'],
    ['utf-8', 'Zoë,x'],
    ['utf-16le', '東京,Zoë'],
    ['utf-16be', 'Ann,York'],
    ['windows-1252', 'Genève,Crème brûlée'],
  ])('%s: %s', async (encoding, text) => {
    const given = /^(windows-1252|utf)/.test(encoding) ? {} : { encoding };
    const { rows, settings } = await read(iconv.encode(`a,b\n${text}`, encoding), given);
    expect([rows.join('\n'), settings.encoding]).toEqual([text, encoding]);
  });

  it.each([
    'Account,12345,Currency,EUR\nFrom,2026-01-01,To,2026-12-31\n\n',
    'Name,Number,Currency\nMain,12345,EUR\n\n',
    'Statement\nName,Number,Currency,,\nMain,12345,EUR,,\n,,,,\n',
    'Account,123,,Date,2026-01-01\nName,Main,,Page,1\n\n',
    'Statement for Smith, John, Esq., London\n\n',
    'Run on January 5, 2026, 10:00\n',
  ])('finds the header under the wide titles %j', async (titles) => {
    const { names, rows } = await read(`${titles}id,day,payee,sum,code\n1,2026-01-02,Al,1.50,a\n2,2026-01-03,Bo,2,b\n`);
    expect([names.join(), rows.length]).toEqual(['id,day,payee,sum,code', 2]);
  });

  it.each([',a,b\n1,x,\n\np,q,r\n2,y,z\n', 'a,b,c\n1,,\n\np,q,r\n2,y,z\n', 'a,b,\np,q,r\n1,x,y\n2,y,z\n'])(
    'keeps every row of %j',
    async (content) => expect((await read(content)).rows).toHaveLength(3),
  );

  it('keeps a space after a lone CR far into a file', async () => {
    const { rows } = await read(`${LONG.replaceAll('\n', '\r\n')}1,a\r 2,b\r\n`);
    expect(rows.at(-1)).toEqual([' 2', 'b']);
  });

  it("stays with DuckDB's reader for doubled quotes that only the last rows show", async () => {
    const session = await files.shared;
    const source = await openDataset(
      session,
      { file: files.write('late.csv', `${LONG}1," "\n2,"a"" ""b"\n`) },
      files.scope,
    );
    expect((await contentOf(session, source)).rows.slice(-2).join()).toBe('1, ,2,a" "b');
    expect((await source.rows()).text).toContain('read_csv');
  });

  it('finds a code page that only the last row shows', async () => {
    const { rows, settings } = await read(Buffer.from(`${LONG}9,Müller\n`, 'latin1'));
    expect([rows.length, rows.at(-1), settings.encoding]).toEqual([60_001, ['9', 'Müller'], 'windows-1252']);
  });
});

describe('cells and names', () => {
  it.each([
    ['a line break in a CRLF header', 'a,"b\nc"\r\n1,2\r\n', ['a', 'b\nc'], [['1', '2']]],
    ['quoted line breaks', 'a,b\n"x\r\ny","p\n\nq"\n', ['a', 'b'], [['x\r\ny', 'p\n\nq']]],
    ['inch marks', 'a,b\n3" x,"4"" y"\n', ['a', 'b'], [['3" x', '4" y']]],
    ['a cell that starts with a quoted word', 'a\tb\n"Big" Joe\t1\n', ['a', 'b'], [['"Big" Joe', '1']]],
    ['backslash escapes', 'a,b\n"say \\"hi\\", ok",1\n', ['a', 'b'], [['say "hi", ok', '1']]],
    ['a path that ends in a backslash', 'a,b\n"C:\\",1\n', ['a', 'b'], [['C:\\', '1']]],
    ['outer spaces and NUL', 'a,b\n x ,y\0z\n', ['a', 'b'], [[' x ', 'y\0z']]],
    ['repeated and empty names', 's,s,,s#2\n1,2,3,4\n', ['s', 's#3', '3', 's#2'], [['1', '2', '3', '4']]],
    ['an unnamed index', ',v\nx,y\n', ['1', 'v'], [['x', 'y']]],
    ['an unnamed index of two levels', ',,v\nx,y,z\n', ['1', '2', 'v'], [['x', 'y', 'z']]],
    ['only a header', 'a,b', ['a', 'b'], []],
    ['one column of decimal commas', 'amount\n1,5\n2,5\n', ['amount'], [['1,5'], ['2,5']]],
    ['one column of names', 'name\nLee, Al\nRoe, Bo\n', ['name'], [['Lee, Al'], ['Roe, Bo']]],
    ['one column with a late comma', 'tag\nA\nB\nC,D\n', ['tag'], [['A'], ['B'], ['C,D']]],
    [
      'semicolons inside a comma file',
      'id,tags\nx,a;b\ny,c;d\n',
      ['id', 'tags'],
      [
        ['x', 'a;b'],
        ['y', 'c;d'],
      ],
    ],
    ['years as names under a title', 'GDP\nLand,2025,2026\nx,1,2\n', ['Land', '2025', '2026'], [['x', '1', '2']]],
  ])('%s', async (_, content, names, rows) => expect(await read(content)).toMatchObject({ names, rows }));

  it('reads a cell of several megabytes', async () => {
    expect((await read(`a,b\n1,"${'x\n'.repeat(1_500_000)}"\n`)).rows[0][1]).toHaveLength(3_000_000);
  });
});

describe('settings', () => {
  it.each([
    [
      { header: false },
      '1,,\n2,x,y\n',
      {
        names: ['1', '2', '3'],
        rows: [
          ['1', null, null],
          ['2', 'x', 'y'],
        ],
      },
    ],
    [{ header: false }, '\ufeff"1",2\n', { rows: [['1', '2']] }],
    [{ headerRow: 3 }, `"open quote\na,b,c\n${CLEAN}`, TABLE],
    [{ footerRows: 2 }, `${CLEAN}\nTotal,2,\nEnd\n\n`, TABLE],
    [{ shortRows: true }, CLEAN.replace('Müller,', 'Müller'), TABLE],
    [{ delimiter: '~|~' }, CLEAN.replaceAll(',', '~|~'), TABLE],
    [{ quote: "'" }, CLEAN.replace('Zoë', "'Zoë'"), TABLE],
    [{ quote: '' }, 'a,b\n"x,y\n', { rows: [['"x', 'y']] }],
    [{ encoding: 'cp850' }, iconv.encode(CLEAN, 'cp850'), TABLE],
    [{ nullMarkers: ['NA'] }, 'a,b\nNA,na\n', { rows: [[null, 'na']] }],
  ])('%j', async (settings, content, table) => expect(await read(content, settings)).toMatchObject(table));
});

it.each([
  ['a,b\n1,"say "hi" now"\n', 'say "hi" now'],
  ['a,b\n1,"say "hi""\n', 'say "hi"'],
  ['a,b,c\n1,"say "hi", then go","1,5"', 'say "hi", then go'],
  ['a,b\n0,"5""\n1,"x"\n1,"6" disk"\n', '6" disk'],
  ['a,b,c\n1,"5"",x\n', '5"'],
  ['a,b,c\n1,"a "big" box"\t,10.50\n', 'a "big" box'],
  ['a,b,c\n1,"a "big" box" ,10.50\n', 'a "big" box'],
  ['a,b,c\n1,"5", tall",x\n', '5", tall'],
  [`${LONG}1,"a" "b"\n`, 'a" "b'],
  [`${LONG.replace('plain text', '"x""y"')}1,"a"  "b" \n`, 'a"  "b'],
])('quotes that are not doubled are read where a line has its cells in one way only: %#', async (content, cell) => {
  expect((await read(content)).rows.at(-1)[1]).toBe(cell);
});

it.each([
  ['near its start', 'a,b\n1,x\n\ufeff"2",y\n'],
  ['far into it', `\ufeff${LONG}\ufeff2,y\n`],
])('the byte order mark of a file that was joined on %s is no part of a cell', async (_, content) => {
  expect((await read(content)).rows.at(-1)).toEqual(['2', 'y']);
});

describe('a file that cannot be read whole is an error that names the place', () => {
  it.each([
    ['', 'data.csv is empty', 'file'],
    ['a,b,c\n1,2,3,4\n5,6,7,8\n', 'data.csv, line 2: 4 fields found where the header has 3', 'headerRow'],
    ['a,b\n"x\ny",2\n3', 'line 4: 1 field found where the header has 2', 'footerRows'],
    ['a,b\n1\n2,3\n', 'line 2: 1 field found', 'shortRows'],
    ['a,b\n1,2\n3,"x\n4,5\n', 'line 3: a quote is opened and never closed', 'quote'],
    ['a,b\n"say "hi","no","yes"\n', 'line 2: a quoted cell goes on', 'quote'],
    ['a,b\n1,"say "hi"\nnow"\n2,x\n', 'line 3: 1 field found', 'shortRows'],
    ['ARROW1\0\0', 'is an Arrow or Feather file', 'file'],
    [`${LONG}1,2,3\n`, 'line 60002: 3 fields', 'delimiter'],
    [
      Buffer.concat([Buffer.from(CLEAN.repeat(9)), Buffer.from('3,\xe9,x\n', 'latin1')]),
      'line 28: the text is not valid UTF-8',
      'encoding',
    ],
    [gzipSync(LONG).subarray(0, -2000), 'the file is incomplete', 'file'],
    [Buffer.concat([gzipSync(LONG).subarray(0, -8), Buffer.alloc(8)]), 'the compressed data is damaged', 'file'],
    ['%PDF-1.7', 'is a PDF', 'file'],
    ['<html><table>', 'ends inside a table', 'file'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'damaged or cut short', 'file'],
  ])('%#', async (content, message, setting) => {
    await expect(read(content)).rejects.toMatchObject({
      code: 'source',
      message: expect.stringContaining(message),
      remedy: { setting },
    });
  });

  it('refuses past the limits', async () => {
    await expect(read('a,'.repeat(17_000))).rejects.toThrow('more than 16,384 columns');
    await expect(read(`a,b\n1,"${'x'.repeat(33e6)}`)).rejects.toThrow(/line 2.*32,000,000/);
  });
});

describe('pasted cells', () => {
  it.each([
    ['from a spreadsheet', 'id\tname\tcity\r\n1\tZoë\tKöln\r\n2\tMüller\t\r\n'],
    ['with the last tab trimmed', 'id\tname\tcity\n1\tZoë\tKöln\n2\tMüller'],
    ['as Markdown', '| id | name | city |\n|---|---|---|\n| 1 | Zoë | Köln |\n| 2 | Müller | |\n'],
    ['from psql', ' id | name   | city\n----+--------+-----\n  1 | Zoë    | Köln\n  2 | Müller | \n(2 rows)\n'],
    ['with commas', CLEAN],
  ])('%s', async (_, pasted) => expect(await files.open({ pasted })).toMatchObject(TABLE));

  it('lined up with spaces', async () => {
    const { rows } = await files.open({ pasted: 'name     amount\nAl Lee   1,200.50\n' });
    expect(rows).toEqual([['Al Lee', '1,200.50']]);
  });
});
