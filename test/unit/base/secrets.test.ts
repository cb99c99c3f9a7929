import { expect, it } from 'vitest';
import { maskPasswords } from '../../../core/base/secrets.ts';
import { lineOfJsonFault } from '../../../core/project/json-fault.ts';

it.each([
  ['postgres://ann:hunter2@db/books', 'postgres://ann:•••@db/books'],
  ['no file at /home/postgres:/ann:hun/t@er2@db', 'no file at /home/postgres:/ann:•••@db'],
  ['https://ann:hunter two@host/a.csv', 'https://ann:•••@host/a.csv'],
  ['Server=db;Password=hunter two;User=ann', 'Server=db;Password=•••;User=ann'],
  ['jdbc:sqlserver://db;password={a;b}}c}', 'jdbc:sqlserver://db;password=•••'],
  ["host=db password='hunter two' user=ann", 'host=db password=••• user=ann'],
  ['DSN=books;PWD=hunter2', 'DSN=books;PWD=•••'],
  ['scott/tiger@db:1521/books', 'scott/•••@db:1521/books'],
  ['named ann:hunter2@db', 'named ann:•••@db'],
])('masks %s', (text, masked) => {
  expect(maskPasswords(text)).toBe(masked);
});

it.each([
  'needs the password of ann@db.example.com:5432',
  'postgres://ann@db:5432/books',
  'C:\\data\\bank@2.csv',
  'data/bank-@Period;.csv',
  'close-17:30-@Period;.csv',
])('leaves %s', (text) => {
  expect(maskPasswords(text)).toBe(text);
});

it.each([
  ['{\n"a": 1,\n"password": hunter2\n}', 3],
  ['{\n"a": 1\n"b": 2\n}', 3],
  ['{\n"a": "open\n}', 2],
  ['{\n"a": [true,\nnull,\n],\n"b": 1}', 4],
  ['{"a": "\\u00e9",\n"b": -1.5e3}\n\nmore', 4],
  ['{\n"a": 1', 2],
  ['', 1],
])('finds the line on which %j stops being JSON', (text, line) => {
  expect(lineOfJsonFault(text)).toBe(line);
});
