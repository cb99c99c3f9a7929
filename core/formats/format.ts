import { TieoutError } from '../base/errors.ts';
import type { FileFormat } from '../project/file-dataset.ts';

/** What a file starts with, as Latin-1, and what to do about a kind that Tieout does not read. */
const UNREAD: [string | RegExp, string][] = [
  ['%PDF-', 'is a PDF. Export its table as CSV or Excel, or paste the cells.'],
  ['\x28\xb5\x2f\xfd', 'is compressed with Zstandard. Unpack it first.'],
  [/^BZh\d1AY&SY/, 'is compressed with bzip2. Unpack it first.'],
  ['\xfd7zXZ', 'is compressed with xz. Unpack it first.'],
  ['7z\xbc\xaf', 'is a 7-Zip archive. Unpack it first.'],
  [/^(ARROW1\0|FEA1\0)/, 'is an Arrow or Feather file. Save it as Parquet.'],
  ['Obj\x01', 'is an Avro file. Save it as Parquet.'],
  ['version https://git-lfs.', 'is a Git LFS pointer. Fetch the file itself with git lfs pull.'],
  ['PARE\x15', 'is an encrypted Parquet file. Save a copy without encryption.'],
  [
    /^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|head|meta)/i,
    'is a web page or XML. Open it in Excel and save it as .xlsx, or paste the cells.',
  ],
];

const OLE = '\xd0\xcf\x11\xe0';

function unreadable(label: string, cause: string): TieoutError {
  return new TieoutError('source', `${label} ${cause}`, { setting: 'file' });
}

/** Tells a file's format from its first bytes, since names mislead: many an .xls is text with tabs. */
export function formatOf(start: Buffer, label: string): FileFormat {
  const text = start.toString('latin1');
  if (text.startsWith('PAR1') && (text[4] === '\x15' || /\.(parquet|pq)$/i.test(label))) return 'parquet';
  if (text.startsWith('PK\x03\x04')) return 'excel';
  if (text.startsWith('SQLite format 3\0')) return 'sqlite';
  if (text.startsWith(OLE)) {
    const old = 'is an old Excel workbook (.xls), or one with a password. Open it in Excel and save it as .xlsx';
    const locked = 'has a password or a sensitivity label. Open it in Excel and save a copy';
    throw unreadable(label, `${/\.xls[xm]$/i.test(label) ? locked : old} without protection.`);
  }
  for (const [sign, cause] of UNREAD) {
    if (typeof sign === 'string' ? text.startsWith(sign) : sign.test(text)) throw unreadable(label, cause);
  }
  if (text !== '' && !text.includes('\n') && /\.(parquet|xls[xm]|sqlite3?|db)$/i.test(label) && text.length < 16) {
    throw unreadable(label, 'is cut short');
  }
  if (/\.(parquet|xlsx)$/i.test(label) && text.includes('\0')) throw unreadable(label, 'is damaged at its start');
  const ascii = text.replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '').replaceAll('\0', '');
  const named = /\.(json|jsonl|ndjson)(\.gz)?$/i.test(label);
  return named || /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/.test(ascii) ? 'json' : 'delimited';
}
