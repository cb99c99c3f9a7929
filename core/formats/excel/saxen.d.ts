/** The part of saxen that is used. It ships no types. Texts and attribute values arrive with their entities as written. */
declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', handle: (name: string, attributes: () => Record<string, string | undefined>) => void): this;
    on(event: 'closeTag' | 'text' | 'cdata', handle: (text: string) => void): this;
    on(event: 'error' | 'warn', handle: (error: Error) => void): this;
    write(xml: string): this;
    end(): void;
  }
}
