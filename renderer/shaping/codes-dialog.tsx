import { type ReactNode, useState } from 'react';
import { Button, Dialog, Field } from '../ui/index.ts';

export type Codes = [string, string][];

/** Lines of `code = text`, or two columns pasted from a spreadsheet. */
function parseCodes(text: string): { codes: Codes; fault?: string } {
  const codes: Codes = [];
  const seen = new Set<string>();
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    const at = line.includes('\t') ? line.indexOf('\t') : line.indexOf('=');
    if (at < 0) return { codes, fault: `Line ${index + 1} has no = sign.` };
    const code = line.slice(0, at).trim();
    if (seen.has(code)) return { codes, fault: `Line ${index + 1} repeats ${code}.` };
    seen.add(code);
    codes.push([code, line.slice(at + 1).trim()]);
  }
  return { codes };
}

export function CodesDialog({
  column,
  codes: given,
  close,
}: {
  column: string;
  codes: Codes;
  close(codes?: Codes): void;
}): ReactNode {
  const [text, setText] = useState(given.map((pair) => pair.join(pair[0].includes('=') ? '\t' : ' = ')).join('\n'));
  const { codes, fault } = parseCodes(text);
  const footer = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={fault !== undefined}>
        Apply
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Translate ${column}`}
      description="Codes that are not listed stay as they are."
      footer={footer}
      onClose={() => close()}
      onSubmit={() => !fault && close(codes)}
    >
      <Field label="Codes" hint="One on each line, or paste two columns from a spreadsheet." error={fault}>
        <textarea
          className="input mono dataset-codes"
          placeholder={'For example:\nD = Debit\nC = Credit'}
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
    </Dialog>
  );
}
