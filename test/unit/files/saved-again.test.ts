// A file that an editor, a mail program or a spreadsheet has saved again reads as it did.
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readCarried } from '../../../core/cli/match-period.ts';
import { readTypedNotes } from '../../../core/results/notes/from-workbook.ts';
import { testFolder } from '../../support/files.ts';
import { CARRIED, NOTES } from '../../support/fuzz/samples.ts';
import { printed, savedAs } from '../../support/saved-as.ts';
import { workbook, zip } from '../../support/workbook.ts';

const files = testFolder();
const NAMES = ['id', 'name'];
const ROWS = [
  ['1', 'Zoë'],
  ['2', 'Müller'],
];

const PAGE = '<table>\n<tr><td>id<td>name\n<tr><td>1<td>Zoë\n<tr><td>2<td>Müller\n</table>\n';
const archived = (encoding, page) =>
  `MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: ${encoding}\n\n${page}`;
const xmlRow = (cells) => `<Row>${cells.map((text) => `<Cell><Data>${text}</Data></Cell>`).join('')}</Row>\n`;

const TEXTS = {
  'a web page': PAGE,
  'a web archive': archived('8bit', PAGE),
  'a web archive in ASCII': archived('quoted-printable', PAGE.replace('ë', '=C3=\n=AB').replace('ü', '=C3=BC')),
  'an XML Spreadsheet': `<?xml version="1.0"?>\n<Workbook><Worksheet>\n${[NAMES, ...ROWS].map(xmlRow).join('')}</Worksheet></Workbook>\n`,
  'a printed report': printed([NAMES, ...ROWS]),
};

const SAVINGS = {
  "Windows' line ends": (text) => text.replaceAll('\n', '\r\n'),
  'no last line end': (text) => text.trimEnd(),
  'a space after each line': (text) => text.replace(/(?<=.)\n/g, ' \n'),
  'a byte order mark': (text) => `\ufeff${text}`,
  'Windows-1252': (text) => iconv.encode(text, 'windows-1252'),
  'UTF-16': (text) => iconv.encode(text, 'utf-16'),
};

describe.each(Object.entries(TEXTS))('%s', (kind, text) => {
  // An archive names the encoding of each page, and is itself no text to be encoded.
  const savings = Object.keys(SAVINGS).filter((saving) => !(kind.includes('archive') && saving === 'UTF-16'));

  // Each is saved over the last, so rows that were kept from that one must not be taken for it.
  it.each(savings)('with %s', async (saving) => {
    const id = String(10 + savings.indexOf(saving));
    const saved = SAVINGS[saving](text.replace(/(?<=>)2(?=<)|^2 /m, id));
    expect(await files.read('report.xls', saved)).toMatchObject({ names: NAMES, rows: [ROWS[0], [id, 'Müller']] });
  });
});

it('a web archive that mixes two encodings is refused, and the message says so', async () => {
  const mixed = Buffer.concat([Buffer.from(archived('8bit', PAGE + ' '.repeat(5000))), Buffer.from('ü<p>', 'latin1')]);
  await expect(files.read('mixed.xls', mixed)).rejects.toThrow('its text is not valid UTF-8');
});

describe.each(['biff8', 'xlsb', 'ods', 'xlml'])('saved as %s', (kind) => {
  it('a workbook is read anew when it is saved over itself', async () => {
    for (const name of ['Ann', 'Bob']) {
      const saved = savedAs(kind, await workbook({ Data: [NAMES, [1, name]] }));
      expect((await files.read('book.xls', saved)).rows).toEqual([['1', name]]);
    }
  });

  it('an exported workbook keeps its notes', async () => {
    const saved = files.write(`notes.${kind}`, savedAs(kind, await zip(NOTES)));
    expect(await readTypedNotes(saved, new AbortController().signal)).toMatchObject({
      cells: [{ note: '[timing] [Ann] Posted on 2 January', identity: '1'.repeat(32) }, { note: 'As it was' }],
      withoutRow: 1,
    });
  });
});

it('takes in open items that Notepad has saved, unless their letters would be lost', async () => {
  const text = CARRIED.replace('Asked', 'Zoë');
  const read = (content) => readCarried(files.write('open.json', content));
  expect(await read(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(JSON.parse(text));
  await expect(read(iconv.encode(text, 'windows-1252'))).rejects.toThrow('is not a file that --carry-out wrote');
});
