import { createHash } from "node:crypto";
import canonicalize from "canonicalize";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The RFC 8785 form, so that equal values give equal bytes on every machine. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
}

export function digestOf(value: unknown): string {
  return sha256(canonicalJson(value));
}

/** The form in which two texts count as the same words (Q1). */
export function textIdentity(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/gu, " ").trim();
}

export function questionId(text: string): string {
  return `q-${sha256(textIdentity(text)).slice(0, 12)}`;
}
