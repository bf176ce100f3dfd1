import { clearScreenDown, createInterface, moveCursor } from "node:readline";
import type { Line, Output } from "../output.js";

/** Lines that follow each other faster than this are one paste, and so one message. */
const PASTE_MS = 40;

export interface Input {
  /** Prints above the line that is being typed, and keeps that line. */
  print(lines: Line[]): void;
  setPrompt(prompt: string): void;
  close(): void;
}

export function openInput(out: Output, on: { text(text: string): void; left(): void }): Input {
  const { stdin, stdout } = process;
  const reader = createInterface({ input: stdin, output: stdout, prompt: "> " });
  let lines: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  let isOpen = true;

  function flush(): void {
    // A paste that does not end in a line break waits for Enter.
    if (reader.line !== "") return;
    const text = lines.join("\n").trim();
    lines = [];
    if (isOpen) reader.prompt();
    if (text !== "") on.text(text);
  }

  function erase(): void {
    const { rows, cols } = reader.getCursorPos();
    moveCursor(stdout, -cols, -rows);
    clearScreenDown(stdout);
  }

  function redraw(between: () => void): void {
    const { rows } = reader.getCursorPos();
    erase();
    between();
    // readline goes back up over the rows that it last drew.
    stdout.write("\n".repeat(rows));
    reader.prompt(true);
  }

  reader.on("line", (line) => {
    lines.push(line);
    clearTimeout(timer);
    timer = setTimeout(flush, PASTE_MS);
  });
  reader.on("SIGINT", () => reader.close());
  reader.on("close", () => {
    erase();
    isOpen = false;
    on.left();
  });
  return {
    print: (printed): void => (isOpen ? redraw(() => out.say(...printed)) : out.say(...printed)),
    setPrompt(prompt): void {
      if (isOpen) redraw(() => reader.setPrompt(prompt));
    },
    close: (): void => reader.close(),
  };
}
