import type { Format, Status } from "../contracts/discussion.js";
import { agendaOf, claimableFrom, statusOf } from "../ledger/agenda.js";
import type { State } from "../ledger/state.js";

/** The columns of `discussions` that follow from the events alone. */
export interface Projection {
  id: string;
  channel: string;
  sequence: number;
  format: Format;
  status: Status;
  version: number;
  head_hash: string;
  active: boolean;
  claimable: Record<string, number> | null;
  created_at: string;
  updated_at: string;
}

export function projectionOf(state: State, head_hash: string): Projection {
  const { id, version, created_at, updated_at } = state;
  const { channel, sequence, format } = state.started;
  const from = claimableFrom(state);
  const moving = { status: statusOf(state), active: agendaOf(state).active };
  const claimable = from.size > 0 ? Object.fromEntries(from) : null;
  return { id, channel, sequence, format, version, head_hash, ...moving, claimable, created_at, updated_at };
}
