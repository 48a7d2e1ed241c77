export type Permission = "write" | "run" | "net" | "ffi";

/** Gives up, for the life of the process, each permission that is not listed. Reading always stays. */
export function keepPermissions(needs: readonly Permission[]): void {
  for (const name of ["write", "run", "net", "ffi"] as const) {
    if (!needs.includes(name)) Deno.permissions.revokeSync({ name });
  }
}
