/** A cell's text with its line breaks and outer spaces made visible. */
export function onOneLine(text: string): string {
  return text.replace(/\r\n?|\n/g, '↵').replace(/^ +| +$/g, (spaces) => '·'.repeat(spaces.length));
}
