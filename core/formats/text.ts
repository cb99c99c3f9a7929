// A file's bytes as text.
import { isAscii } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Damage } from '../base/damage.ts';
import { TieoutError } from '../base/errors.ts';
import type { FileRequest } from './table.ts';

export interface TextFile extends Pick<FileRequest, 'path' | 'label' | 'size' | 'gzip'> {
  session: Pick<FileRequest['session'], 'signal' | 'report'>;
  dataset: Pick<FileRequest['dataset'], 'encoding'>;
}

/** In UTF-8 or UTF-16, read as Latin-1. */
export const BYTE_ORDER_MARK = /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;

const CHUNK_BYTES = 256 * 1024;

/** zlib stops without an error at bytes that start no further member. Only padding may be there. */
async function checkNothingFollows({ path, label }: TextFile, unpacked: number): Promise<void> {
  for await (const chunk of createReadStream(path, { start: unpacked })) {
    if (!(chunk as Buffer).some(Boolean)) continue;
    const cause = 'more data follows the end of its gzip stream. Unpack its parts and compress them again.';
    throw new TieoutError('source', `${label} cannot be read whole: ${cause}`, { setting: 'file' });
  }
}

/** A file's bytes, unpacked if it is gzipped. With a `stage`, progress is reported under that name. */
async function* byteChunks(file: TextFile, stage?: string): AsyncGenerator<Buffer> {
  const { session, path, size } = file;
  const stored = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const gunzip = file.gzip ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : undefined;
  let count = 0;
  for await (const chunk of gunzip ?? stored) {
    session.signal.throwIfAborted();
    if (stage && ++count % 16 === 0) session.report({ stage, fraction: stored.bytesRead / size });
    yield chunk;
  }
  if (gunzip) await checkNothingFollows(file, gunzip.bytesWritten);
}

const SAMPLE_BYTES = 4096;

/** The encoding of a file whose first bytes beyond plain ASCII are in this chunk. */
async function detectEncoding(chunk: Buffer): Promise<string> {
  const { analyse } = await import('chardet');
  const start = chunk.includes(0) ? 0 : chunk.findIndex((byte) => byte > 0x7f);
  const matches = analyse(chunk.subarray(start, start + SAMPLE_BYTES));
  const unicode = matches.find(({ name, confidence }) => name === 'UTF-8' || (/^UTF/.test(name) && confidence >= 50));
  return unicode?.name.toLowerCase() ?? 'windows-1252';
}

/** Bytes that are all in memory, as text in an encoding or in the one that they show. Throws if they are not text in it. */
export async function textOf(bytes: Buffer, encoding?: string): Promise<string> {
  const { default: iconv } = await import('iconv-lite');
  const used = encoding ?? (await detectEncoding(bytes));
  try {
    return iconv.decode(bytes, used, { fatal: true });
  } catch {
    throw new Damage(`its text is not valid ${used.toUpperCase()}`);
  }
}

/** Decodes a chunk, or with none, what is left at the end. */
type Decode = (bytes?: Buffer) => string;

async function decoder(encoding: string, fatal: boolean, label: string): Promise<Decode> {
  // Loading iconv-lite would add a twentieth to a small comparison.
  if (encoding === 'utf-8') {
    const utf8 = new TextDecoder(encoding, { fatal });
    return (bytes) => utf8.decode(bytes, { stream: bytes !== undefined });
  }
  const { default: iconv } = await import('iconv-lite');
  if (!iconv.encodingExists(encoding)) {
    const message = `${label}: there is no encoding named ${encoding}. Try utf-8, utf-16le or windows-1252.`;
    throw new TieoutError('definition', message, { setting: 'encoding' });
  }
  const other = iconv.getDecoder(encoding, { fatal });
  return (bytes) => (bytes ? other.write(bytes) : (other.end() ?? ''));
}

export function countLineEnds(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}

async function undecodable(file: TextFile, encoding: string, chunkNumber: number): Promise<TieoutError> {
  const decode = await decoder(encoding, false, file.label);
  let line = 1;
  let read = 0;
  let last = '';
  for await (const chunk of byteChunks(file)) {
    const whole = decode(chunk);
    const text = read++ === chunkNumber ? (whole.split('\ufffd', 1)[0] ?? '') : whole;
    line += countLineEnds(last + text) - countLineEnds(last);
    last = text.slice(-1);
    if (read > chunkNumber) break;
  }
  const advice = 'Set the encoding, or save the file again if it is damaged or mixes two encodings.';
  const message = `${file.label}, line ${line}: the text is not valid ${encoding.toUpperCase()}. ${advice}`;
  return new TieoutError('source', message, { setting: 'encoding' });
}

/** A file's text, in the dataset's encoding or the one that its bytes show. */
export class FileText {
  readonly #file: TextFile;
  /** Unknown while only plain ASCII has been read, which every encoding but UTF-16 writes alike. */
  #encoding: string | undefined;
  /** The file starts with a byte order mark. Known once reading has begun. */
  isMarked = false;

  constructor(file: TextFile, encoding = file.dataset.encoding) {
    this.#file = file;
    this.#encoding = encoding?.toLowerCase().replace(/^utf8$/, 'utf-8');
  }

  get encoding(): string {
    return this.#encoding ?? 'utf-8';
  }

  /** The text without its byte order mark. Bytes that are not text in the encoding are an error. */
  async *chunks(stage?: string): AsyncGenerator<string> {
    const file = this.#file;
    let decode: Decode | undefined;
    let chunkNumber = 0;
    const strictly = async (bytes?: Buffer): Promise<string> => {
      decode ??= await decoder(this.encoding, true, file.label);
      try {
        return decode(bytes);
      } catch {
        throw await undecodable(file, this.encoding, chunkNumber);
      }
    };
    for await (const chunk of byteChunks(file, stage)) {
      if (this.#encoding === undefined && (!isAscii(chunk) || chunk.includes(0))) {
        this.#encoding = await detectEncoding(chunk);
        if (this.#encoding !== 'utf-8') decode = undefined;
      }
      if (chunkNumber === 0) this.isMarked = BYTE_ORDER_MARK.test(chunk.toString('latin1', 0, 3));
      yield await strictly(chunk);
      chunkNumber++;
    }
    yield await strictly();
  }
}
