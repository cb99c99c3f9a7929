// The page's Content Security Policy, which the build and the protocol handler share.

/** What the build writes into the page wherever a nonce belongs. Each load replaces it with a fresh one. */
export const NONCE_PLACEHOLDER = 'tieout-nonce';

export function contentPolicy(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    // The browser itself writes style attributes as it replaces coloured text in the SQL editor. They can load nothing.
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}
