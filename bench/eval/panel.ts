import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { Discussion } from "../../contracts/discussion.js";
import { Question } from "../../contracts/questions.js";
import type { Reviewer } from "./score.js";

const BIN = fileURLToPath(new URL("../../bin/colloquy.js", import.meta.url));
const Questions = z.object({ questions: z.array(Question) });

export interface Panel {
  review: Reviewer;
  stop(): Promise<void>;
}

/** The real command line, against one server in a folder that is thrown away. `choice` names the panel, model or agent. */
export async function startPanel(config: string | undefined, choice: string[]): Promise<Panel> {
  const folder = mkdtempSync(join(tmpdir(), "colloquy-eval-"));
  const common = ["--json", "--state", join(folder, "state"), ...(config ? ["--config", config] : [])];
  const server = spawn(process.execPath, [BIN, "serve", "--port", "0", ...common], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  let log = "";
  server.stderr.on("data", (chunk) => {
    log = `${log}${chunk}`.slice(-4000);
  });
  const ended = once(server, "exit").finally(() => rmSync(folder, { recursive: true, force: true }));
  await Promise.race([once(server.stdout, "data"), ended]);
  if (server.exitCode !== null) throw new Error(`The server did not start:\n${log}`);

  const run = (args: string[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      execFile(process.execPath, [BIN, ...args, ...common], { maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
        // Exit 3 is the expected end: the owner is needed.
        if (error && error.code !== 3) reject(new Error(`colloquy ${args.join(" ")} failed:\n${stderr}`));
        else resolve(JSON.parse(stdout));
      });
    });

  let runs = 0;
  return {
    async review(path) {
      const name = `eval-${++runs}`;
      const { id, usage } = Discussion.parse(
        await run(["review", path, "--channel", name, "--out", join(folder, name), ...choice]),
      );
      const { questions } = Questions.parse(await run(["questions", id, "--all"]));
      return {
        questions: questions.filter(({ status, for_owner }) => status === "open" && for_owner),
        tokens: usage.input_tokens + usage.output_tokens,
      };
    },
    async stop() {
      server.kill("SIGTERM");
      await ended;
    },
  };
}
