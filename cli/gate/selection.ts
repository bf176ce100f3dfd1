import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Refusal } from "../../contracts/refusal.js";
import { badUsage, type Invocation } from "../invocation.js";
import { isOwnOutput, type Places, placesOf, refuseSharedOutputs, STDIN, shown } from "./places.js";
import { readSignOff } from "./sign-off-file.js";

export interface Selection {
  briefs: Places[];
  /** The JSON is then a list, however many briefs it comes to. */
  several: boolean;
}

async function configuredBriefs(cli: Invocation): Promise<string[]> {
  const [{ readConfigFile }, { matching }] = await Promise.all([import("../config-file.js"), import("./globs.js")]);
  const { data, dir, path, lineOf } = readConfigFile(cli, (file) => file);
  const listed = typeof data === "object" && data !== null && "briefs" in data ? [data.briefs ?? []].flat() : [];
  if (listed.length === 0) {
    // A mistyped key is the likeliest cause, and the full check names it.
    (await import("../config.js")).loadConfig(cli);
    throw new Refusal(
      "invalid_config",
      `Name a brief, or list them in ${path ?? "colloquy.yaml"}: briefs: ["docs/*.md"]`,
    );
  }
  const found = matching(listed.map(String), dir).filter((brief) => !isOwnOutput(brief));
  if (found.length > 0) return found;
  throw new Refusal(
    "invalid_config",
    `${path}:${lineOf(["briefs"])}: briefs matches no file. Patterns start from the config's folder.`,
  );
}

/** A shell on Windows, or a quoted argument, leaves a pattern unexpanded. */
async function expanded(argument: string): Promise<string[]> {
  if (argument === STDIN || existsSync(argument) || !/[*?{[]/.test(argument)) return [argument];
  const found = (await import("./globs.js")).matching([argument], ".");
  return found.length > 0 ? found : [argument];
}

async function namedBriefs(args: string[]): Promise<string[]> {
  const named = (await Promise.all(args.map(expanded))).flat();
  const briefs = named.filter((path) => !isOwnOutput(path));
  if (briefs.length === 0)
    throw badUsage(`${named[0]} is a file that Colloquy writes. Name the brief that it came from.`);
  return [...new Set(briefs.map((path) => (path === STDIN ? path : shown(path))))];
}

function filesOf(places: Places): string[] {
  const found = readSignOff(places.signOff);
  const context = found.state === "read" ? found.signOff.context.map(({ path }) => resolve(places.home, path)) : [];
  return [places.brief, places.answers, places.prd, places.signOff, ...context];
}

/** The briefs that a command line names. A change to one of `shared` counts as a change to every brief. */
export async function selectBriefs(cli: Invocation, shared: string[] = []): Promise<Selection> {
  const { args, flags } = cli;
  const since = flags.text("changed-since");
  if (flags.on("all") && args.length > 0) throw badUsage("Name briefs or pass --all, not both.");
  if (args.length === 0 && !flags.on("all") && since === undefined) {
    throw badUsage("Name a brief, or pass --all for those that the config lists under `briefs`.");
  }
  const paths = args.length > 0 ? await namedBriefs(args) : await configuredBriefs(cli);
  const single = ["channel", "from-channel", "answers"].find((flag) => flags.on(flag));
  if (paths.length > 1 && single) throw badUsage(`--${single} is for one brief, and there are ${paths.length}.`);
  const briefs = paths.map((path) => placesOf(path, flags));
  refuseSharedOutputs(briefs);
  const several = args.length !== 1 || paths.length > 1 || since !== undefined;
  if (since === undefined) return { briefs, several };

  const changed = (await import("./git.js")).changedSince(since, ".");
  const isChanged = (places: Places): boolean =>
    !existsSync(places.brief) || [...shared, ...filesOf(places)].some((path) => changed.has(resolve(path)));
  return { briefs: briefs.filter(isChanged), several };
}
