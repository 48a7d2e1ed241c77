export const MAX_PAYLOAD_BYTES = 16 * 1024 * 1024;
export const MAX_COMMAND_BYTES = 256 * 1024;
