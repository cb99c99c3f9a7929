// Finds where a project file stops being JSON. The parser's own message quotes the text, which may hold a password.

/** Whether the text has a fault before its end, so that nothing that follows could make it JSON. */
function isBroken(start: string): boolean {
  try {
    JSON.parse(start);
    return false;
  } catch (error) {
    const { message } = error as SyntaxError;
    if (message.startsWith('Unexpected end')) return false;
    const position = /JSON at position (\d+)/.exec(message)?.[1];
    return position === undefined || Number(position) < start.length;
  }
}

/** The line of the first fault in text that is not JSON, counted from 1. For text that is cut short, the last. */
export function lineOfJsonFault(text: string): number {
  // Some of the parser's messages give no position, so the longest start without a fault is searched for.
  let [sound, broken] = [0, text.length + 1];
  while (broken - sound > 1) {
    const middle = Math.floor((sound + broken) / 2);
    if (isBroken(text.slice(0, middle))) broken = middle;
    else sound = middle;
  }
  return text.slice(0, sound).split('\n').length;
}
