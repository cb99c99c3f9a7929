// Writes a table in a random format and layout, and a copy of it in which one cell is different.
import { gzipSync } from 'node:zlib';
import { workbook } from './workbook.ts';

/** Small seeded choices (mulberry32), so that a failing layout can be made again from its seed alone. */
function chooser(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  const one = (items) => items[between(0, items.length - 1)];
  const some = (items, count) =>
    items
      .map((item) => [next(), item])
      .sort(([a], [b]) => a - b)
      .slice(0, count)
      .map(([, item]) => item);
  return { between, one, some, chance: (share) => next() < share };
}

const WORDS = ['Alder', 'Birch', 'Cedar', 'Elm', 'Hazel', 'Larch', 'Maple', 'Oak', 'Rowan', 'Yew', 'Silver fir'];
const NAMES = ['id', 'name', 'city', 'amount', 'posted', 'ref', 'qty', 'owner', 'code', 'net', 'tax', 'branch'];
const TITLES = ['Ledger export', 'Harbour Trading Ltd', 'Statement of account', 'Confidential'];
const LABELS = { Currency: 'USD', 'Opening balance': '1000.00', Branch: 'York', Account: '40117', Period: '2026-03' };

/** Makers of a cell. `fresh` gives a value that no other cell has. */
const CELLS = {
  whole: (pick, fresh) => String(fresh ? pick.between(90_000, 99_999) : pick.between(1, 900)),
  amount: (pick, fresh) => ((fresh ? 1e6 : 0) / 100 + pick.between(-9_000, 90_000) / 100).toFixed(2),
  date: (pick, fresh) => `${fresh ? 2031 : 2026}-0${pick.between(1, 9)}-${pick.between(13, 28)}`,
  word: (pick, fresh) => (fresh ? pick.one(['Walnut', 'Spruce', 'Sweet gum']) : pick.one(WORDS)),
  code: (pick, fresh) => `${fresh ? 'Z' : pick.one(['A', 'K'])}${pick.between(100, 999)}`,
};

function table(pick, width, { least = 2, figures = false } = {}) {
  const types = Array.from({ length: width }, () => pick.one(Object.keys(CELLS)));
  if (figures) types[width - 1] = 'amount';
  const row = () => types.map((type) => CELLS[type](pick));
  return { types, names: pick.some(NAMES, width), rows: Array.from({ length: pick.between(least, 9) }, row) };
}

function totalOf({ types, rows }) {
  const cents = (column) => rows.reduce((sum, row) => sum + Math.round(100 * row[column]), 0);
  return types.map((type, column) =>
    column === 0 ? 'Total' : type === 'amount' ? (cents(column) / 100).toFixed(2) : null,
  );
}

/** A file's parts. Those that are `ordinary` are what people's files commonly have, and must pass when unchanged. */
function randomLayout(pick) {
  const format = pick.one(['text', 'text', 'text', 'sheet', 'sheet', 'json']);
  const main = table(pick, pick.between(1, 6));
  const width = main.types.length;
  const layout = {
    format,
    main,
    delimiter: pick.one([',', ',', ';', '\t', '|', '~']),
    lineEnd: pick.one(['\n', '\r\n']),
    quoted: pick.chance(0.2),
    padded: pick.chance(0.3),
    gzip: pick.chance(0.1),
    header: pick.chance(0.85),
    titles: pick.some(TITLES, pick.one([0, 0, 1, 2])),
    labels: pick.some(Object.entries(LABELS), pick.one([0, 0, 1, 3])),
    labelsInOneCell: pick.chance(0.3),
    gap: pick.chance(0.75),
    above: pick.chance(0.2) ? table(pick, pick.between(2, 5), { figures: pick.chance(0.7) }) : undefined,
    below: pick.chance(0.2) ? table(pick, pick.between(2, 7), { figures: pick.chance(0.7) }) : undefined,
    beside: pick.chance(0.4) ? table(pick, pick.between(1, 4), { least: 4 }) : undefined,
    hidden: pick.chance(0.5),
    cover: pick.chance(0.3),
    total: main.types.indexOf('amount', 1) > 0 && pick.chance(0.5) ? totalOf(main) : undefined,
    note: pick.chance(0.2),
    pageEvery: pick.chance(0.15) ? pick.between(2, 4) : 0,
    raggedFrom: pick.chance(0.1) ? pick.between(1, 4) : 0,
  };
  const { header, titles, labels, gap, above, below, raggedFrom, delimiter } = layout;
  const hasTop = titles.length + labels.length > 0;
  const isPlainText = !below && !above && (!hasTop || (header && gap && width > 2));
  // A rare delimiter counts only if every line fits it.
  const showsDelimiter = delimiter !== '~' || !(hasTop || layout.note);
  // With no header, labels may be read as the first records, and the total then does not add up.
  const hidesStart = !header && labels.length > 0 && layout.total;
  layout.ordinary = !hidesStart && (format !== 'text' || (isPlainText && showsDelimiter && !raggedFrom));
  return layout;
}

const withNames = ({ names, rows }) => [names, ...rows];

function rowsOf(layout) {
  const { main, titles, labels, above, below, pageEvery, raggedFrom, header } = layout;
  const top = [
    ...titles.map((title) => [title]),
    ...labels.map(([name, value]) => (layout.labelsInOneCell ? [`${name}: ${value}`] : [name, value])),
  ];
  const records = main.rows.flatMap((row, index) => [
    ...(header && pageEvery && index > 0 && index % pageEvery === 0 ? [main.names] : []),
    raggedFrom && index >= raggedFrom ? [...row, 'moved', 'see mail', 'urgent', 'checked'] : row,
  ]);
  return [
    ...top,
    ...(top.length > 0 && layout.gap ? [[]] : []),
    ...(above ? [['Cash'], ...withNames(above), [], ['Investments']] : []),
    ...(header ? [main.names] : []),
    ...records,
    ...(layout.total ? [layout.total] : []),
    ...(below ? [[], ['Fees'], ...withNames(below)] : []),
    ...(layout.note ? [[], ['All amounts are shown before tax']] : []),
  ];
}

function asText(layout) {
  const rows = rowsOf(layout);
  const width = layout.padded ? Math.max(...rows.map((row) => row.length)) : 0;
  const written = (text) => (text && layout.quoted ? `"${text}"` : (text ?? ''));
  const line = (row) => Array.from({ length: Math.max(row.length, width) }, (_, at) => written(row[at]));
  const text = rows.map((row) => line(row).join(layout.delimiter) + layout.lineEnd).join('');
  return layout.gzip ? ['csv.gz', gzipSync(text)] : ['csv', text];
}

const typed = (text) => (/^-?[\d.]+$/.test(text ?? '') ? Number(text) : (text ?? null));

async function asSheets(layout) {
  const sheet = (rows) => rows.map((row) => row.map(typed));
  const sheets = {
    ...(layout.cover && { Cover: [['Monthly figures'], [], ['Prepared for the board']] }),
    Data: sheet(rowsOf(layout)),
    ...(layout.beside && { Rates: { rows: sheet(withNames(layout.beside)), hidden: layout.hidden } }),
  };
  return ['xlsx', await workbook(sheets)];
}

function asJson({ main, labels, beside }) {
  const records = main.rows.map((row) =>
    Object.fromEntries(row.map((text, at) => [main.names[at] ?? 'extra', typed(text)])),
  );
  const members = { ...Object.fromEntries(labels), rates: beside && withNames(beside) };
  return ['json', JSON.stringify(labels.length > 0 || beside ? { ...members, records } : records)];
}

const WRITERS = { text: asText, sheet: asSheets, json: asJson };

/** Changes a label's value, or changes, adds or removes one cell of a table. Says what it did. */
function changeOneCell(pick, layout) {
  const parts = {
    text: ['main', 'above', 'below'],
    sheet: ['main', 'above', 'below', 'beside'],
    json: ['main', 'beside'],
  };
  const part = pick.one([
    ...parts[layout.format].filter((name) => layout[name]),
    ...(layout.labels.length > 0 ? ['labels'] : []),
  ]);
  if (part === 'labels') {
    const label = pick.one(layout.labels);
    label[1] = /\d/.test(label[1]) ? label[1].replace(/\d/, '7') : 'Leeds';
    return `changed the label ${label[0]}`;
  }
  const { types, rows } = layout[part];
  const [row, column] = [pick.between(0, rows.length - 1), pick.between(0, types.length - 1)];
  const edit = pick.one(['changed', 'changed', 'negated', 'removed', 'added']);
  const cells = rows[row];
  if (edit === 'added') cells.push(CELLS[pick.one(types)](pick, true));
  else if (edit === 'removed') cells[column] = null;
  else if (edit === 'negated' && types[column] === 'whole') cells[column] = `-${cells[column]}`;
  else cells[column] = CELLS[types[column]](pick, true);
  return `${edit} row ${row}, column ${column} of ${part}`;
}

/** A file, and its copy with one cell different, each as an extension and content. */
export async function layoutPair(seed) {
  const pick = chooser(seed);
  const layout = randomLayout(pick);
  const copy = structuredClone(layout);
  const change = changeOneCell(pick, copy);
  const write = WRITERS[layout.format];
  const about = `seed ${seed}: ${change}\n${layout.format}:\n${rowsOf(copy).join('\n')}`;
  return {
    original: await write(layout),
    changed: await write(copy),
    ordinary: layout.ordinary,
    swap: pick.chance(0.5),
    about,
  };
}
