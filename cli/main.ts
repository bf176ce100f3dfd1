import { runProgram } from "./program.js";

for (const stream of [process.stdout, process.stderr]) {
  // A reader that has had enough, as `head` has, is no failure and must not cut a review short.
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
  });
}

process.exitCode = await runProgram(process.argv.slice(2));
