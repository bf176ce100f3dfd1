export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** An argument as it must be typed into a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

/** Rows with their columns lined up. The last column is never padded. */
export function table(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((width, row) => Math.max(width, row[at]?.length ?? 0), 0));
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

/** Prose broken between words to fit the terminal, given the columns already used. Into a pipe it stays one line. */
export function wrapped(text: string, used: number, indent: number): string {
  const width = process.stdout.isTTY ? process.stdout.columns : 0;
  if (!width) return text;
  let column = used - 1;
  const words = text.split(" ").map((word, at) => {
    const breaks = at > 0 && column + 1 + word.length > width;
    column = (breaks ? indent : column + 1) + word.length;
    return breaks ? `\n${" ".repeat(indent)}${word}` : at > 0 ? ` ${word}` : word;
  });
  return words.join("");
}
