import { expect, it } from "vitest";
import { z } from "zod";
import { compare, pathsOf } from "./shapes.js";
import { currentSurface, releasedSurface } from "./surface.js";

const { breaks, additions } = compare(releasedSurface(), currentSurface());

it("keeps every released route, schema, command, flag, tool and export", () => {
  expect(breaks, "These break what was released. Keep the old form, and add the new one beside it.").toEqual([]);
});

it("has every addition on record", () => {
  expect(additions, "To release these for good, run `npm run surface` and commit the result.").toEqual([]);
});

const fields = { name: z.string().max(10), mode: z.enum(["a", "b"]), note: z.string().optional() };
const surfaceOf = (flow: string, changed = {}) => {
  const shape = Object.fromEntries(Object.entries({ ...fields, ...changed }).filter(([, field]) => field));
  return { [`${flow} x`]: pathsOf(z.toJSONSchema(z.object({ list: z.array(z.object(shape)) }), { io: "input" })) };
};

it.each([
  ["in", { note: null }, "note: removed"],
  ["in", { note: z.int().optional() }, "note: no longer string"],
  ["in", { note: z.string() }, "note: now required"],
  ["in", { more: z.string() }, "more: added, and required"],
  ["stored", { more: z.string() }, "more: added, and required"],
  ["in", { mode: z.enum(["a"]) }, "mode: no longer is=b"],
  ["in", { name: z.string().max(9) }, "name: now maxLength=9"],
  ["out", { name: fields.name.optional() }, "name: no longer required"],
  ["out", { name: fields.name.nullable() }, "name: now null"],
])("sees a break (%s, %#)", (flow, changed, line) => {
  expect(compare(surfaceOf(flow), surfaceOf(flow, changed)).breaks).toEqual([`${flow} x /list/[]/${line}`]);
});

it.each([
  ["in", { more: z.object({ inner: z.string() }).optional() }],
  ["in", { name: z.string().max(11).optional(), mode: z.enum(["a", "b", "c"]) }],
  ["out", { more: z.string() }],
])("sees an addition as no break (%s, %#)", (flow, changed) => {
  const found = compare(surfaceOf(flow), surfaceOf(flow, changed));
  expect([found.breaks, found.additions.length > 0]).toEqual([[], true]);
});

it("sees nothing in a new description", () => {
  const reworded = surfaceOf("in", { name: fields.name.describe("Other words") });
  expect(compare(surfaceOf("in"), reworded)).toEqual({ breaks: [], additions: [] });
});
