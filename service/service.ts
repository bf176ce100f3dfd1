import type { Agenda } from "../contracts/agenda.js";
import type { Config } from "../contracts/config.js";
import type { Seat } from "../contracts/panel.js";
import type { Responder } from "../members/call.js";
import { createResponders } from "../members/responder.js";
import type { Database } from "../store/database.js";
import { Streams } from "../store/streams.js";
import type { Pending } from "./record.js";
import { Texts } from "./texts.js";

export interface ServiceOptions {
  db: Database;
  config: Config;
  /** What the paths in the config are relative to. */
  configDir: string;
  env: NodeJS.ProcessEnv;
  /** Asks for a discussion's workflow to be woken. The sweeper makes up for a call that is lost. */
  wake: (discussionId: string, owed?: Agenda) => void;
}

/** What the use cases share. One for each process. */
export interface Service extends ServiceOptions {
  streams: Streams;
  texts: Texts;
  responderFor: (seat: Seat) => Responder;
  /** The last command in line for each discussion. */
  queues: Map<string, Promise<unknown>>;
  /** The runtime's commands that wait in that line together. */
  batches: Map<string, Pending[]>;
}

export function createService(options: ServiceOptions): Service {
  const responderFor = createResponders(options.config, options.env);
  return {
    ...options,
    streams: new Streams(),
    texts: new Texts(),
    responderFor,
    queues: new Map(),
    batches: new Map(),
  };
}
