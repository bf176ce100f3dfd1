function copy(value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map(copy);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(
    fields.sort(([a], [b]) => (a < b ? -1 : 1)).map(([key, field]) => [key.toWellFormed(), copy(field)]),
  );
}

/** A deep copy of JSON data, just as a replay will read it: keys sorted, nothing undefined, no lone surrogates. */
export function asStored<T>(value: T): T {
  return copy(value) as T;
}
