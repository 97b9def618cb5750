/** A failure that the user can mend. Its message is shown as it is, so it says what to change. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** What the codes of the system and of SQLite mean to the user. */
const CAUSES: [code: RegExp, explain: (place: string) => string][] = [
  [
    /^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)/,
    () => 'The disk is full. What was stored before is whole: free some space and try again.',
  ],
  [/^EROFS/, (place) => `${place} is on a read-only disk. Choose another folder.`],
  [/^(EACCES|EPERM)/, (place) => `Kith has no permission to use ${place}.`],
  [
    /^SQLITE_(READONLY|CANTOPEN)/,
    () => "The workspace's folder is read-only. Copy it to a folder that you may write to.",
  ],
  [
    /^SQLITE_(CORRUPT|NOTADB)/,
    () =>
      "The workspace's kith.sqlite is damaged. Kith has left it as it is: restore a copy, or use another workspace.",
  ],
];

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { code = '', path = 'The file' } = error as NodeJS.ErrnoException;
  return CAUSES.find(([codes]) => codes.test(code))?.[1](path) ?? error.message;
}
