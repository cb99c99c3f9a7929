import { crc32 } from 'node:zlib';
import { Parser } from 'saxen';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { TieoutError } from '../../base/errors.ts';
import { checkLimit } from '../limits.ts';
import type { FileRequest } from '../table.ts';

export type Attributes = Record<string, string | undefined>;

/** Names arrive without their prefix. Texts and attributes arrive as written, for `xmlText`. */
export interface XmlHandlers {
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
  /** Asked between chunks. True ends the reading early. */
  done?(): boolean;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** saxen's own decoding breaks characters beyond U+FFFF, and leaves line ends as they were written. */
export function xmlText(written: string): string {
  if (!/[&\r]/.test(written)) return written;
  return written
    .replace(/\r\n?/g, '\n')
    .replace(/&(?:#(\d+)|#x([\da-fA-F]+)|(amp|lt|gt|quot|apos));/g, (_, decimal, hex, name) =>
      name ? (ENTITIES[name] ?? '') : String.fromCodePoint(decimal ? Number(decimal) : Number.parseInt(hex, 16)),
    );
}

/** What is needed to open an archive. No SQL is run, so it takes less than a whole session. */
export interface ArchiveFile extends Pick<FileRequest, 'path' | 'label'> {
  session: Pick<FileRequest['session'], 'signal' | 'report'>;
}

/** The zip archive that a workbook is. */
export class Archive {
  readonly #file: ArchiveFile;
  readonly #zip: ZipFile;
  readonly #entries = new Map<string, Entry>();

  private constructor(file: ArchiveFile, zip: ZipFile) {
    this.#file = file;
    this.#zip = zip;
  }

  /** Opens it for the length of `work`. A fault of the zip or of its XML is reported as damage. */
  static async with<T>(file: ArchiveFile, work: (archive: Archive) => Promise<T>): Promise<T> {
    let zip: ZipFile | undefined;
    try {
      zip = await openPromise(file.path, { autoClose: false, lazyEntries: true });
      const archive = new Archive(file, zip);
      for await (const entry of zip.eachEntry()) archive.#entries.set(entry.fileName.toLowerCase(), entry);
      return await work(archive);
    } catch (error) {
      if (error instanceof TieoutError || file.session.signal.aborted || 'syscall' in (error as Error)) throw error;
      const message = `${file.label} is damaged or cut short: ${(error as Error).message}`;
      throw new TieoutError('source', message, { setting: 'file' });
    } finally {
      zip?.close();
    }
  }

  get signal(): AbortSignal {
    return this.#file.session.signal;
  }

  has(part: string): boolean {
    return this.#entries.has(part.toLowerCase());
  }

  /** A part's text. One that is read to its end is checked against its checksum, which yauzl does not do. */
  async *text(part: string, limit: 'sheet' | 'workbookPart', stage?: string): AsyncGenerator<string> {
    const { session, label } = this.#file;
    const entry = this.#entries.get(part.toLowerCase());
    if (!entry) throw new Error(`${part} is missing`);
    checkLimit(limit, entry.uncompressedSize, label);
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let checksum = 0;
    let bytes = 0;
    let chunks = 0;
    for await (const chunk of await this.#zip.openReadStreamPromise(entry)) {
      session.signal.throwIfAborted();
      checksum = crc32(chunk, checksum);
      bytes += chunk.length;
      if (stage && ++chunks % 100 === 0) session.report({ stage, fraction: bytes / entry.uncompressedSize });
      yield decoder.decode(chunk, { stream: true });
    }
    if (checksum !== entry.crc32) throw new Error(`${part} does not match its checksum`);
  }

  async parse(
    part: string,
    handlers: XmlHandlers,
    limit: 'sheet' | 'workbookPart' = 'workbookPart',
    stage?: string,
  ): Promise<void> {
    const local = (name: string): string => name.slice(name.indexOf(':') + 1);
    const fail = (error: Error): never => {
      throw error;
    };
    const parser = new Parser()
      .on('openTag', (name, attributes) => handlers.open(local(name), attributes))
      .on('closeTag', (name) => handlers.close?.(local(name)))
      .on('text', (text) => handlers.text?.(text))
      .on('cdata', (text) => handlers.text?.(text.replaceAll('&', '&amp;')))
      .on('warn', fail)
      .on('error', fail);
    // saxen searches unfinished text again with each chunk, so that is held back until a tag follows it.
    let held = '';
    for await (const chunk of this.text(part, limit, stage)) {
      held += chunk;
      checkLimit('record', held.length, this.#file.label);
      if (!chunk.includes('<')) continue;
      parser.write(held);
      held = '';
      if (handlers.done?.()) return;
    }
    parser.write(held).end();
  }
}
