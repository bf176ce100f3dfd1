import { z } from "zod";
import { limits } from "../contracts/limits.js";
import { type Fault, Refusal } from "../contracts/refusal.js";

const FAULTS_SHOWN = 100;

export function decodeBody(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("invalid_input", "The body is not valid UTF-8. Encode it as UTF-8, and do not compress it.");
  }
}

function refusal(what: string, errors: Fault[]): Refusal {
  const [first] = errors;
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : "";
  const message = `${what} is not valid. ${first?.path ? `${first.path}: ` : ""}${first?.message}${more}`;
  return new Refusal("invalid_input", message, errors.slice(0, FAULTS_SHOWN));
}

/** Postgres cannot store NUL, `__proto__` is a trap for any code that copies keys, and depth is one for recursion. */
function hazardIn(value: unknown, path: PropertyKey[]): string | undefined {
  if (typeof value === "string") return value.includes("\0") ? "It holds a NUL character. Remove it." : undefined;
  if (typeof value !== "object" || value === null) return undefined;
  if (path.length >= limits.request_depth) return `It is nested more than ${limits.request_depth} deep.`;
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key);
    const hazard = key === "__proto__" ? "That key is not allowed." : (hazardIn(key, path) ?? hazardIn(item, path));
    if (hazard) return hazard;
    path.pop();
  }
  return undefined;
}

export function harmless<T>(what: string, value: T): T {
  const path: PropertyKey[] = [];
  const message = hazardIn(value, path);
  if (message) throw refusal(what, [{ path: z.core.toDotPath(path.slice(0, 12)).slice(0, 200), message }]);
  return value;
}

export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Refusal("invalid_input", `The body is not JSON (${error instanceof Error ? error.message : error}).`);
  }
  return harmless("The body", value);
}

export function checked<T>(what: string, shape: z.ZodType<T>, value: unknown): T {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  throw refusal(
    what,
    result.error.issues.map(({ path, message }) => ({ path: z.core.toDotPath(path), message: message.slice(0, 500) })),
  );
}
