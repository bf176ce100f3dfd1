import { createInterface } from "node:readline";
import type { Invocation } from "../invocation.js";

export interface Prompter {
  /** The next line, or null once the person has left (Ctrl-C, Ctrl-D) or the signal has aborted. */
  ask(prompt: string): Promise<string | null>;
  hasLeft(): boolean;
  leave(): void;
}

export function canPrompt({ out, env }: Invocation): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY) && !out.json && !env.CI;
}

/** Lines that arrive together are one paste, and so one answer: else the rest would answer the next questions unseen. */
export function createPrompter(signal: AbortSignal): Prompter {
  let hasLeft = false;
  const ask = (prompt: string): Promise<string | null> =>
    new Promise((resolve) => {
      const reader = createInterface({ input: process.stdin, output: process.stdout, prompt, signal });
      const lines: string[] = [];
      reader.on("line", (line) => {
        if (lines.push(line) > 1) return;
        setImmediate(() => {
          if (reader.line !== "") process.stdout.write("\n");
          lines.push(reader.line);
          reader.close();
        });
      });
      // While a line is being read the terminal sends no signal of its own.
      reader.on("SIGINT", () => {
        reader.close();
        process.emit("SIGINT");
      });
      reader.on("close", () => {
        if (lines.length === 0) process.stdout.write("\n");
        hasLeft ||= lines.length === 0;
        resolve(lines.length === 0 ? null : lines.join("\n").trim());
      });
      reader.prompt();
    });
  return {
    ask: async (prompt): Promise<string | null> => (hasLeft || signal.aborted ? null : ask(prompt)),
    hasLeft: (): boolean => hasLeft || signal.aborted,
    leave(): void {
      hasLeft = true;
    },
  };
}
