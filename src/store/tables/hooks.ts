/** Fingerprints of the other hooks that Claude Code sessions have started with. */
export const HOOK_TABLES = "CREATE TABLE known_hooks (fingerprint TEXT PRIMARY KEY) WITHOUT ROWID";
