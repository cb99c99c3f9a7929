// Takes the pages out of a web archive (MHTML), which SAP and Excel save under the name .xls.
import { Damage } from '../../base/damage.ts';
import { textOf } from '../text.ts';

function decodedBody(headers: string, body: string): Buffer {
  if (/^Content-Transfer-Encoding:\s*base64/im.test(headers)) return Buffer.from(body, 'base64');
  if (!/^Content-Transfer-Encoding:\s*quoted-printable/im.test(headers)) return Buffer.from(body, 'latin1');
  const unescaped = body.replace(/=(?:[ \t]*\r?\n|([\dA-F]{2}))/gi, (_, hex) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '',
  );
  return Buffer.from(unescaped, 'latin1');
}

/** Exporters often declare ASCII or UTF-8 and write another. */
const TOLD_FROM_BYTES = /^(utf-?8|(us-)?ascii)$/i;

/** The text of each page in the archive. */
export async function* pagesOf(bytes: Buffer): AsyncGenerator<string> {
  const text = bytes.toString('latin1');
  const boundary = /boundary="?([^"\r\n;]+)/i.exec(text)?.[1];
  if (boundary && !text.includes(`--${boundary}--`)) throw new Damage('its end is missing');
  for (const part of boundary ? text.split(`--${boundary}`) : [text]) {
    const end = part.search(/\r?\n\r?\n/);
    const headers = part.slice(0, end);
    if (!/^Content-Type:\s*text\/html/im.test(headers)) continue;
    const declared = /charset=(?:3D)?"?([\w-]+)/i.exec(part)?.[1] ?? 'utf-8';
    yield textOf(decodedBody(headers, part.slice(end)), TOLD_FROM_BYTES.test(declared) ? undefined : declared);
  }
}
