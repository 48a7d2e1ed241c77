import { VERSION } from "../core/version.ts";
import type { LogRow } from "../store/log.ts";

const SEVERITY = {
  PASS: { severityNumber: 9, severityText: "INFO" },
  AUTH: { severityNumber: 13, severityText: "WARN" },
  BLOCK: { severityNumber: 17, severityText: "ERROR" },
};

function anyValue(value: unknown): object {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === "boolean") return { boolValue: value };
  return typeof value === "number" ? { intValue: `${value}` } : { stringValue: value };
}

function attributes(prefix: string, values: object): object[] {
  return Object.entries(values).filter(([, value]) => value !== null)
    .map(([name, value]) => ({ key: `${prefix}.${name}`, value: anyValue(value) }));
}

/** An ExportLogsServiceRequest in OpenTelemetry's JSON encoding. */
export function otlpRequest(rows: readonly LogRow[]): object {
  const logRecords = rows.map(({ ts, ...row }) => ({
    timeUnixNano: `${Date.parse(ts)}000000`,
    ...SEVERITY[row.final_verdict],
    body: anyValue([row.final_verdict, row.action_type, ...row.reason_codes].join(" ")),
    attributes: attributes("doberman", row),
  }));
  const resource = { attributes: attributes("service", { name: "doberman", version: VERSION }) };
  return { resourceLogs: [{ resource, scopeLogs: [{ scope: { name: "doberman.decisions" }, logRecords }] }] };
}
