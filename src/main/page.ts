// Serves the window's page from a scheme of its own, and keeps it from everything else.
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { app, protocol, session } from 'electron';

const PAGE_FOLDER = join(import.meta.dirname, '..', 'renderer');
export const ORIGIN = 'kith://app';

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
};

/** Mantine, ECharts and Cytoscape write styles into the page. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

async function respond({ url }: Request): Promise<Response> {
  const path = join(PAGE_FOLDER, new URL(url).pathname);
  const type = url.startsWith(`${ORIGIN}/`) && path.startsWith(PAGE_FOLDER + sep) && TYPES[extname(path)];
  const body = type && (await readFile(path).catch(() => undefined));
  if (!body) return new Response(null, { status: 404 });
  return new Response(body, { headers: { 'Content-Type': type, 'Content-Security-Policy': POLICY } });
}

/** Before the app is ready. */
export function confinePages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'kith', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

export function servePage(): void {
  const { defaultSession } = session;
  protocol.handle('kith', respond);
  // The spell checker would download dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionRequestHandler((_contents, permission, grant) => grant(isAllowed(permission)));
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  const urls = ['http', 'https', 'ws', 'wss'].map((scheme) => `${scheme}://*/*`);
  defaultSession.webRequest.onBeforeRequest({ urls }, (_details, answer) => answer({ cancel: true }));
}
