// Reads .xls and .xlsb workbooks in a thread that can be stopped. SheetJS trusts the counts and links in a file, so one
// wrong byte can make it run for ever or take all the memory.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { Damage } from '../../base/damage.ts';
import { must, TieoutError } from '../../base/errors.ts';
import { MIB } from '../../base/machine.ts';
import type { WorkbookKind } from '../format.ts';
import type { FlatSheet } from './binary.ts';
import type { Answer, Question } from './binary-worker.ts';
import { HeldWorkbook } from './held-sheet.ts';
import type { WorkbookFile } from './sheet.ts';

/** In a build the worker is a bundle of its own, beside this one. */
const WORKER = new URL(import.meta.url.endsWith('.ts') ? './binary-worker.ts' : './binary-worker.js', import.meta.url);

const POLL_MS = 50;
/** After a workbook of up to this size the thread is kept, since a folder may hold hundreds. */
const SMALL_BYTES = 2 * MIB;

/** Both are many times what a sound workbook of this size takes. */
const capsFor = (size: number) => ({ ms: 4000 + (10_000 * size) / MIB, bytes: 400 * MIB + 100 * size });

let spare: Worker | undefined;
/** Workbooks take turns. Small ones then share a thread, and large ones do not need their memory at once. */
let lastTurn = Promise.resolve();

function workedMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Calls `stop` if the thread takes too much. Time for which the computer slept or ran other programs does not count. */
function watch(worker: Worker, size: number, stop: () => void): NodeJS.Timeout {
  const caps = capsFor(size);
  let [spent, before] = [0, workedMs()];
  return setInterval(async () => {
    const now = workedMs();
    // Other threads add to the time that the process has worked, but this one cannot have had more than the interval.
    spent += Math.min(now - before, POLL_MS);
    before = now;
    const heap = await worker.getHeapStatistics().catch(() => undefined);
    if (spent > caps.ms || (heap?.used_heap_size ?? 0) > caps.bytes) stop();
  }, POLL_MS);
}

async function ask(question: Question, size: number, signal: AbortSignal): Promise<Answer> {
  // An error that comes once nothing listens for an answer would end the process.
  const worker = spare ?? new Worker(WORKER).on('error', () => {});
  const isReady = worker === spare;
  spare = undefined;
  const overrun = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    if (!isReady) await once(worker, 'message', { signal });
    worker.postMessage(question);
    timer = watch(worker, size, () => overrun.abort());
    const [answer] = await once(worker, 'message', { signal: AbortSignal.any([signal, overrun.signal]) });
    if (size <= SMALL_BYTES) spare = worker;
    return answer;
  } finally {
    clearInterval(timer);
    if (spare === worker) worker.unref();
    else void worker.terminate();
  }
}

function held(sheets: readonly FlatSheet[], label: string): HeldWorkbook {
  const workbook = new HeldWorkbook(label);
  for (const { name, hidden, texts, places, merges } of sheets) {
    const sheet = workbook.addSheet(name, hidden);
    texts.forEach((text, index) => {
      sheet.set(must(places[3 * index]), must(places[3 * index + 1]), [text, must(places[3 * index + 2])]);
    });
    for (const { s: start, e: end } of merges)
      sheet.merge(start.r + 1, start.c, end.r - start.r + 1, end.c - start.c + 1);
  }
  return workbook;
}

/** `size` is that of the workbook unpacked. */
export async function readInThread(file: WorkbookFile, kind: WorkbookKind, size: number): Promise<HeldWorkbook> {
  const { path, label, session } = file;
  const turn = lastTurn.then(async () => ask({ bytes: await readFile(path), kind, label }, size, session.signal));
  lastTurn = turn.then(
    () => {},
    () => {},
  );
  const answer = await turn;
  if ('sheets' in answer) return held(answer.sheets, label);
  if ('problem' in answer) throw new TieoutError(answer.problem.code, answer.problem.message, answer.problem.remedy);
  throw 'damage' in answer ? new Damage(answer.damage) : answer.error;
}
