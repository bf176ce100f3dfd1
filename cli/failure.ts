import { type Fault, Refusal } from "../contracts/refusal.js";
import { type Exit, exit, exitOfRefusal } from "./exit.js";
import { type Output, styled } from "./output.js";

export interface Problem {
  code: string;
  message: string;
  errors: Fault[];
}

/** Says on stderr what went wrong. */
export function explainFailure(out: Output, error: unknown, runsDiscussion: boolean): { problem: Problem; code: Exit } {
  if (error instanceof Refusal) {
    const { code, message, errors } = error;
    const unsaid = errors.filter((fault) => !message.includes(fault.message));
    out.note(styled("red", message), ...unsaid.map((fault) => `  ${fault.path && `${fault.path}: `}${fault.message}`));
    return { problem: { code, message, errors }, code: exitOfRefusal(error.kind, runsDiscussion) };
  }
  const message = error instanceof Error ? error.message : String(error);
  out.note(
    styled("red", `Colloquy could not finish: ${message}`),
    process.env.COLLOQUY_DEBUG && error instanceof Error
      ? (error.stack ?? "")
      : "What was stored is kept. Run the command again; COLLOQUY_DEBUG=1 shows where it failed.",
  );
  return { problem: { code: "internal", message, errors: [] }, code: exit.unfinished };
}

export function reportFailure(out: Output, error: unknown, runsDiscussion: boolean): Exit {
  const { problem, code } = explainFailure(out, error, runsDiscussion);
  out.result({ error: problem }, []);
  return code;
}
