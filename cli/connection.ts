import { type Client, createClient } from "../client/index.js";
import { connect, type StackOptions } from "../stack/index.js";
import { type LoadedConfig, loadConfig } from "./config.js";
import { badUsage, type Invocation } from "./invocation.js";

export interface Session {
  client: Client;
  url: string;
  token: string;
  /** `server` is --server, `other` the process that holds the state folder, `self` a stack for this one command. */
  holder: "server" | "other" | "self";
  /** Whether the API outlives this command. */
  lasting: boolean;
  /** Waits for the turns that this process is running. */
  settle(): Promise<void>;
  close(): Promise<void>;
}

export function serverOf({ flags, env }: Invocation): string | undefined {
  return flags.text("server") || env.COLLOQUY_SERVER || undefined;
}

export function stackOptions(cli: Invocation, { config, configDir }: LoadedConfig = loadConfig(cli)): StackOptions {
  const state = cli.flags.text("state") ?? ".colloquy";
  return { state, config, configDir, env: cli.env, notify: (line): void => cli.out.note(line) };
}

/** A client of --server, else of whoever holds the state folder, else of a stack that is started for it. */
export async function openSession(cli: Invocation, needs: { temporal: boolean }): Promise<Session> {
  const url = serverOf(cli);
  if (url === undefined) {
    const connection = await connect({ ...stackOptions(cli), ...needs });
    return { ...connection, client: createClient({ url: connection.url, token: connection.token }) };
  }
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw badUsage(`"${url}" is not a server's address. Give one such as https://colloquy.example.com.`);
  }
  const token = (cli.flags.text("token") || cli.env.COLLOQUY_TOKEN || "").trim();
  if (!token) throw badUsage("A server needs a token. Set COLLOQUY_TOKEN, or pass --token.");
  const nothing = async (): Promise<void> => {};
  const client = createClient({ url, token });
  return { client, url, token, holder: "server", lasting: true, settle: nothing, close: nothing };
}

export async function withClient<T>(
  cli: Invocation,
  work: (client: Client, session: Session) => Promise<T>,
  needs = { temporal: false },
): Promise<T> {
  const session = await openSession(cli, needs);
  try {
    return await work(session.client, session);
  } finally {
    await session.close();
  }
}
