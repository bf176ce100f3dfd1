function copy(value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map(copy);
  const copied: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort()) {
    const field: unknown = Reflect.get(value, key);
    // Assigning to `__proto__` would set the prototype; the reply reader never lets that key through.
    if (field !== undefined && key !== "__proto__") copied[key.toWellFormed()] = copy(field);
  }
  return copied;
}

/** A deep copy of JSON data, just as a replay will read it: keys sorted, nothing undefined, no lone surrogates. */
export function asStored<T>(value: T): T {
  return copy(value) as T;
}
