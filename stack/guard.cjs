// Runs one program and ends it when our stdin closes, which the system does however our parent dies.
const { spawn } = require("node:child_process");

const { command, args, signal, uid, gid } = JSON.parse(process.argv[2]);
const child = spawn(command, args, { stdio: ["ignore", "ignore", "inherit"], uid, gid, windowsHide: true });

child.on("error", (error) => {
  process.stderr.write(`${error.message}\n`);
  process.exit(127);
});
child.on("exit", (code) => process.exit(code ?? 1));

const end = () => child.kill(signal);
process.stdin.on("close", end).on("error", end).resume();
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, end);
