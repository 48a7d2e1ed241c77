/** The entry to everything that reads code, loaded only for calls that hold some. */
export { recordCommand } from "./machine.ts";
export { recordOtherTool } from "./other-tools.ts";
