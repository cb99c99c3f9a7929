// Serves the page from the bundle, and denies it everything else.
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol, session } from 'electron';
import { contentPolicy, NONCE_PLACEHOLDER } from './content-policy.ts';

export const APP_URL = 'app://tieout/';

const BUNDLE = join(app.getAppPath(), 'dist', 'renderer');

/** The page and its assets are all that is served. No other path can be spelled within this. */
const BUNDLE_PATH = /^\/(index\.html|assets\/\w[\w.-]*)$/;

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

const PERMISSIONS = new Set(['clipboard-read', 'clipboard-sanitized-write']);

export function isAppUrl(url: string | undefined): boolean {
  const parsed = URL.parse(url ?? '');
  return parsed?.protocol === 'app:' && parsed.host === 'tieout';
}

async function serve({ url }: Request): Promise<Response> {
  const { pathname } = new URL(url);
  const path = pathname === '/' ? '/index.html' : pathname;
  const content =
    isAppUrl(url) && BUNDLE_PATH.test(path) && (await readFile(join(BUNDLE, path)).catch(() => false as const));
  if (!content) return new Response(null, { status: 404 });
  const nonce = randomBytes(16).toString('base64');
  return new Response(path === '/index.html' ? content.toString().replaceAll(NONCE_PLACEHOLDER, nonce) : content, {
    headers: {
      'content-type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
      'content-security-policy': contentPolicy(nonce),
      'x-content-type-options': 'nosniff',
    },
  });
}

/** Confines every page to the bundle: no navigation, pop-ups, devices or network. Call it before the app is ready. */
export function lockDown(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
  app.once('ready', () => {
    const pages = session.defaultSession;
    protocol.handle('app', serve);
    // The spell checker would download its dictionaries.
    pages.setSpellCheckerEnabled(false);
    pages.setSpellCheckerLanguages([]);
    pages.setPermissionCheckHandler((_, permission, origin) => PERMISSIONS.has(permission) && isAppUrl(origin));
    pages.setPermissionRequestHandler((_, permission, answer, { requestingUrl }) =>
      answer(PERMISSIONS.has(permission) && isAppUrl(requestingUrl)),
    );
    pages.webRequest.onBeforeRequest(({ url }, answer) => {
      answer({ cancel: !isAppUrl(url) && !url.startsWith('devtools:') });
    });
  });
}
