import { Ajv, type ErrorObject, type ValidateFunction } from "ajv";
import type { Fault } from "../contracts/refusal.js";
import type { ReplyBody, ReplyType } from "../contracts/replies/index.js";
import { pathTo, shown } from "./json.js";
import { canonicalSchema } from "./shape.js";

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  integer: "a whole number",
  number: "a number",
  object: "an object",
  string: "a string",
};

let ajv: Ajv | undefined;

/** Compiled on first use, and then kept by ajv. The tests check the schemas themselves, which spares every start that cost. */
export function validatorOf<T extends ReplyType>(type: T): ValidateFunction<ReplyBody<T>> {
  ajv ??= new Ajv({
    allErrors: true,
    verbose: true,
    strict: false,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    code: { optimize: false },
  });
  return ajv.compile<ReplyBody<T>>(canonicalSchema(type));
}

/** ajv's errors, in words that tell a member what to write. */
export function faultsOf(errors: ErrorObject[]): Fault[] {
  const isBranchType = (error: ErrorObject): boolean => /\/(?:any|one)Of\/\d+\/type$/.test(error.schemaPath);
  const isUnion = (error: ErrorObject): boolean => error.keyword === "anyOf" || error.keyword === "oneOf";
  const specific = errors.filter((error) => !isBranchType(error) && !isUnion(error));
  const explained = new Set(specific.flatMap(({ instancePath: path }) => [path, path.slice(0, path.lastIndexOf("/"))]));
  const wanted = new Map<string, ErrorObject[]>();
  for (const error of errors.filter((one) => isBranchType(one) && !explained.has(one.instancePath))) {
    wanted.set(error.instancePath, [...(wanted.get(error.instancePath) ?? []), error]);
  }
  const enums = new Set(specific.filter((error) => error.keyword === "enum").map((error) => error.instancePath));
  return [
    ...specific.filter((error) => error.keyword !== "type" || !enums.has(error.instancePath)).map(describe),
    ...[...wanted].map(([pointer, branches]) => ({ path: pathOf(pointer), message: wrongType(branches) })),
  ];
}

function describe(error: ErrorObject): Fault {
  const path = pathOf(error.instancePath);
  switch (error.keyword) {
    case "required": {
      const values = error.parentSchema?.properties?.[error.params.missingProperty]?.enum;
      const message = Array.isArray(values) ? `is required: one of ${values.join(", ")}` : "is required";
      return { path: pathTo(path, error.params.missingProperty), message };
    }
    case "enum":
      return { path, message: `must be one of ${error.params.allowedValues.join(", ")}, not ${shown(error.data)}` };
    case "type":
      return { path, message: wrongType([error]) };
    case "minLength":
      return {
        path,
        message: error.data === "" ? "may not be blank" : `needs at least ${error.params.limit} characters`,
      };
    case "minItems":
      return {
        path,
        message: error.params.limit === 1 ? "may not be empty" : `needs at least ${error.params.limit} items`,
      };
    default:
      return { path, message: error.message ?? "is not valid" };
  }
}

function wrongType(errors: ErrorObject[]): string {
  const names = new Set(errors.map(({ params }) => TYPE_NAMES[params.type] ?? String(params.type)));
  return `must be ${[...names].join(" or ")}, not ${shown(errors[0]?.data)}`;
}

function pathOf(pointer: string): string {
  const steps = pointer.split("/").slice(1);
  return steps.reduce((path, step) => pathTo(path, /^\d+$/.test(step) ? Number(step) : step), "");
}
