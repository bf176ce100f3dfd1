import { branchesOf, fieldsOf, hintsOf, namesOf, neededFields, type Shape, shorthandOf, valuesOf } from "./shape.js";

const ABSENT: Shape = { type: ["null", "string"], pattern: "^\\s*$" };

/**
 * Describes what `mend` takes, from the same hints. Rules that tie fields together, such as a blocker
 * needing its kind, are checked when the reply is read.
 */
export function acceptedShape(wrapper: string, canonical: Shape): Record<string, unknown> {
  const reply = { $ref: "#/definitions/reply" };
  return {
    anyOf: [{ type: "object", properties: { [wrapper]: reply }, required: [wrapper] }, reply],
    definitions: { reply: lenientObject(canonical) },
  };
}

function lenient(shape: Shape, optional: boolean): Shape {
  if (hintsOf(shape).open)
    return { description: `One of ${valuesOf(shape)?.join(", ")}; anything else is a free label` };
  const ways = branchesOf(shape).flatMap(waysToWrite);
  if (hintsOf(shape).tidy === "reference") ways.push({ type: "object" });
  if (optional) ways.push(ABSENT);
  return {
    ...(shape.description === undefined ? {} : { description: shape.description }),
    ...(shape.default === undefined ? {} : { default: shape.default }),
    ...(ways.length === 1 ? ways[0] : { anyOf: ways }),
  };
}

function waysToWrite(shape: Shape): Shape[] {
  const hints = hintsOf(shape);
  const values = valuesOf(shape);
  if (shape.type === "array") {
    const items = lenient(shape.items ?? {}, true);
    const list = { type: "array", items, ...(shape.maxItems === undefined ? {} : { maxItems: shape.maxItems }) };
    return hints.single ? [list, items] : [list];
  }
  if (shape.properties !== undefined) {
    const key = shorthandOf(shape);
    if (key === undefined) return [lenientObject(shape)];
    const free = hintsOf(shape.properties[key] ?? {}).free;
    return [lenientObject(shape), { type: free ? ["string", "number", "boolean", "array"] : "string" }];
  }
  if (shape.type === "string" && values !== undefined) {
    return [
      { enum: values },
      { type: "string", pattern: `^\\s*(${values.map(String).map(inAnyCase).join("|")})\\s*$` },
    ];
  }
  if (shape.type === "string")
    return [{ type: hints.unpack ? ["string", "integer", "object"] : ["string", "integer"] }];
  if (hints.truthy) return [{ type: ["boolean", "string", "number"] }];
  return [values === undefined ? { type: shape.type } : { enum: values }];
}

function lenientObject(shape: Shape): Shape {
  const needed = fieldsOf(shape).filter(([key, one]) => neededFields(shape).includes(key) && !hintsOf(one).free);
  const properties = fieldsOf(shape).flatMap(([key, one]) => {
    const names = namesOf(key, one);
    const own = lenient(one, names.length > 1 || !needed.some(([name]) => name === key));
    return names.map((name) => [name, name === key ? own : { description: `Another name for ${key}` }]);
  });
  const eachNeeded = needed.map(([key, one]) => ({ anyOf: namesOf(key, one).map((name) => ({ required: [name] })) }));
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(needed.length > 0 ? { allOf: eachNeeded } : {}),
  };
}

function inAnyCase(word: string): string {
  return word
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
}
