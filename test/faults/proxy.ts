import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

// An append is one statement, which commits by itself; opening a discussion is a transaction.
const commits = ["prev_hash", "Q\0\0\0\x0bcommit\0"];

/** Stands between the processes and Postgres, so that a commit can succeed and its client never hear of it. */
export async function startProxy(postgresPort: number) {
  let cutsWanted = 0;
  let cutsMade = 0;
  const server = createServer({ noDelay: true }, (client) => {
    const postgres = connect({ port: postgresPort, host: "127.0.0.1", noDelay: true });
    let isDoomed = false;
    const cut = () => [client, postgres].map((socket) => socket.destroy());
    for (const socket of [client, postgres]) socket.on("error", cut).on("close", cut);
    client.on("data", (bytes: Buffer) => {
      if (cutsWanted > 0 && commits.some((mark) => bytes.includes(mark))) {
        cutsWanted -= 1;
        isDoomed = true;
      }
      postgres.write(bytes);
    });
    postgres.on("data", (bytes) => {
      if (!isDoomed) return client.write(bytes);
      cutsMade += 1;
      return cut();
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    port: (server.address() as AddressInfo).port,
    cutAfterCommits(count: number) {
      cutsWanted = count;
    },
    cutsMade: () => cutsMade,
    stop: () => server.close(),
  };
}
