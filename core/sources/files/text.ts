import { isAscii, isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { TieoutError } from '../../base/errors.ts';
import type { FileRequest } from './table.ts';

const CHUNK_BYTES = 256 * 1024;

/** zlib stops without an error at bytes that start no further member. Only padding may be there. */
async function checkNothingFollows({ path, label }: FileRequest, unpacked: number): Promise<void> {
  for await (const chunk of createReadStream(path, { start: unpacked })) {
    if (!(chunk as Buffer).some(Boolean)) continue;
    const cause = 'more data follows the end of its gzip stream. Unpack its parts and compress them again.';
    throw new TieoutError('source', `${label} cannot be read whole: ${cause}`, { setting: 'file' });
  }
}

/** A file's bytes, unpacked if it is gzipped. With a `stage`, progress is reported under that name. */
async function* byteChunks(file: FileRequest, stage?: string): AsyncGenerator<Buffer> {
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

const WESTERN = /^(windows-1252|iso-8859-1)$/i;

/** The encoding that a stretch of bytes is in. It may start and end inside a character. */
async function encodingOf(bytes: Buffer): Promise<string> {
  const wide = bytes.subarray(0, 4096).includes(0);
  if (!wide && isUtf8(bytes)) return 'utf-8';
  const { analyse } = await import('chardet');
  const unicode = analyse(bytes.subarray(0, 4096)).find(({ name }) => /^UTF-(16|32)/.test(name));
  if (unicode && unicode.confidence >= 50) return unicode.name.toLowerCase();
  // A table is mostly digits and codes, which drown the few words that tell code pages apart.
  const words = bytes.toString('latin1').match(/[@-~\x80-\xff]+/g) ?? [];
  const telling = words.filter((word) => /[\x80-\xff]/.test(word)).slice(0, 5000);
  const matches = analyse(Buffer.from(telling.join(' '), 'latin1'));
  const confidence = (name: RegExp): number => matches.find((match) => name.test(match.name))?.confidence ?? 0;
  if (telling.length === 0 || confidence(/^UTF-8$/) >= 25) return 'utf-8';
  const [best] = matches;
  const clear = best && best.confidence >= 20 && best.confidence > 1.5 * confidence(WESTERN);
  return clear ? best.name.toLowerCase() : 'windows-1252';
}

/** The dataset's encoding, or else that of the first text beyond ASCII in the file's head, or in all of it. */
export async function findEncoding(file: FileRequest, within: 'head' | 'whole'): Promise<string> {
  if (file.dataset.encoding) return file.dataset.encoding.toLowerCase().replace(/^utf8$/, 'utf-8');
  let sample: Buffer | undefined;
  for await (const chunk of byteChunks(file)) {
    // The next chunk completes a character that the first one ends in.
    if (sample) return encodingOf(Buffer.concat([sample, chunk.subarray(0, chunk.lastIndexOf('\n') + 1)]));
    if (!isAscii(chunk) || chunk.includes(0)) sample = chunk;
    else if (within === 'head') break;
  }
  return sample ? encodingOf(sample) : 'utf-8';
}

/** Decodes a chunk, or with none, what is left at the end. */
type Decode = (bytes?: Buffer) => string;

async function decoder(encoding: string, fatal: boolean, label: string): Promise<Decode> {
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
  const decode: Decode = (bytes) => (bytes ? other.write(bytes) : (other.end() ?? ''));
  if (!encoding.startsWith('windows-125')) return decode;
  // Bytes that these code pages leave unused, such as the ü of DOS, come out as control characters.
  return (bytes) =>
    decode(bytes).replace(/[\x80-\x9f]/g, () => {
      if (fatal) throw new Error('An unused byte');
      return '\ufffd';
    });
}

export function countLineEnds(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}

async function undecodable(file: FileRequest, encoding: string, chunkNumber: number): Promise<TieoutError> {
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

/** A file's text, without its byte order mark. Bytes that are not text in the encoding are an error. */
export async function* textChunks(file: FileRequest, encoding: string, stage?: string): AsyncGenerator<string> {
  const decode = await decoder(encoding, true, file.label);
  let chunkNumber = 0;
  const strictly = async (bytes?: Buffer): Promise<string> => {
    try {
      return decode(bytes);
    } catch {
      throw await undecodable(file, encoding, chunkNumber);
    }
  };
  for await (const chunk of byteChunks(file, stage)) {
    yield await strictly(chunk);
    chunkNumber++;
  }
  yield await strictly();
}
