import path from 'node:path';

/** What a process needs in order to start, and the region, which a person's tests may rely on. */
const INHERITED = /^(PATH|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|LD_LIBRARY_PATH|TZ|LANG|LC_[A-Z]+)$/i;

/** The few variables of the user's that a contained process sees. */
export function inheritedVariables(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
}

/** The variables by which programs find the user's folders, on any system. */
export function folderVariables(home: string, temporary: string): Record<string, string> {
  return {
    HOME: home,
    USERPROFILE: home,
    APPDATA: path.join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: path.join(home, 'AppData', 'Local'),
    TMPDIR: temporary,
    TEMP: temporary,
    TMP: temporary,
  };
}
