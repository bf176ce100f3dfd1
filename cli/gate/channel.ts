import { readFileSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import { git } from "./git.js";
import { STDIN, withSlashes } from "./places.js";

export interface Checkout {
  /** The top of the repository, or the working folder outside one. */
  root: string;
  name: string;
  /** Null on the default branch, and outside a repository. */
  branch: string | null;
}

type Env = NodeJS.ProcessEnv;

function repositoryName(root: string): string {
  const remote = /([^/:\\]+?)(?:\.git)?[/\\]*$/.exec(git(root, "config", "--get", "remote.origin.url") ?? "")?.[1];
  // Every worktree of a repository has the same common folder.
  const common = resolve(root, git(root, "rev-parse", "--git-common-dir") ?? ".git");
  return remote && remote !== "." ? remote : basename(basename(common) === ".git" ? dirname(common) : root);
}

function githubDefault({ GITHUB_EVENT_PATH }: Env): string | undefined {
  try {
    const name: unknown = JSON.parse(readFileSync(GITHUB_EVENT_PATH ?? "", "utf8")).repository.default_branch;
    return typeof name === "string" ? name : undefined;
  } catch {
    return undefined;
  }
}

function branchesOf(root: string, ...filter: string[]): string[] {
  const refs = git(root, "for-each-ref", "--format=%(refname)", ...filter, "refs/heads", "refs/remotes/origin") ?? "";
  const names = refs.split("\n").map((ref) => ref.replace(/^refs\/(heads|remotes\/origin)\//, ""));
  return [...new Set(names)].filter((name) => name !== "" && name !== "HEAD");
}

export function defaultBranch(root: string, ci: Env): string | undefined {
  const remote = git(root, "symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD")?.replace(/^origin\//, "");
  const known = ci.CI_DEFAULT_BRANCH || githubDefault(ci) || remote;
  if (known) return known;
  const branches = branchesOf(root);
  const usual = ["main", "master", "trunk", "develop", git(root, "config", "--get", "init.defaultBranch")];
  const isAlone = branches.length <= 1 && !git(root, "remote");
  return (
    usual.find((name) => name && branches.includes(name)) ?? (isAlone ? git(root, "branch", "--show-current") : "main")
  );
}

function branchOf(root: string, env: Env): string | null {
  // A runner's variables speak of the repository that it checked out, and of no other.
  const workspace = env.GITHUB_WORKSPACE || env.CI_PROJECT_DIR;
  const ci = workspace && relative(workspace, root).startsWith("..") ? {} : env;
  const main = defaultBranch(root, ci);
  const attached = git(root, "branch", "--show-current");
  const proposed = ci.GITHUB_HEAD_REF || ci.CI_MERGE_REQUEST_SOURCE_BRANCH_NAME;
  if (proposed && (!attached || attached === proposed)) {
    // A fork's branch may bear the default branch's name, and must not write to its channel.
    const number = ci.CI_MERGE_REQUEST_IID ?? /\d+/.exec(ci.GITHUB_REF ?? "")?.[0] ?? "0";
    return proposed === main ? `pr-${number}` : proposed;
  }
  let branch = attached || ci.GITHUB_REF_NAME || ci.CI_COMMIT_REF_NAME;
  if (!branch) {
    const here = branchesOf(root, "--points-at=HEAD");
    branch = here.find((name) => name === main) ?? here[0] ?? git(root, "rev-parse", "--short=12", "HEAD");
  }
  return !branch || branch === main ? null : branch;
}

export function checkoutAt(dir: string, env: Env): Checkout {
  const up = git(dir, "rev-parse", "--show-cdup");
  if (up === undefined) return { root: process.cwd(), name: basename(process.cwd()) || "root", branch: null };
  const root = resolve(dir, up);
  return { root, name: repositoryName(root), branch: branchOf(root, env) };
}

export function pathIn({ root }: Checkout, path: string): string {
  return withSlashes(relative(root, path)).normalize("NFC");
}

/** `shop/docs/checkout.md`, and on a branch `shop/docs/checkout.md@wallets`, which starts from the former. */
export function defaultChannel(checkout: Checkout, brief: string): { channel: string; from_channel?: string } {
  const channel = `${checkout.name}/${brief === STDIN ? "stdin" : pathIn(checkout, brief)}`;
  return checkout.branch === null ? { channel } : { channel: `${channel}@${checkout.branch}`, from_channel: channel };
}
