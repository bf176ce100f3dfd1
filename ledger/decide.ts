import { runtime } from "../contracts/actor.js";
import type { Command, Open } from "../contracts/commands.js";
import type { Occurrence } from "../contracts/events/index.js";
import { requireChannel, requireOwner, requireSubmitter } from "./authority.js";
import { decideControl, grantWishes } from "./control.js";
import { rulesOf } from "./formats.js";
import { type Circumstances, Ledger, occurrence } from "./ledger.js";
import { initialState, type State } from "./state.js";
import { asStored } from "./stored.js";
import { decideTurn } from "./turns/attempts.js";

export interface Decision {
  events: Occurrence[];
  state: State;
  cutoffs: State[];
}

function conclude(ledger: Ledger): Decision {
  // What follows from a command is the runtime's doing, whoever gave it.
  ledger.circumstances = { ...ledger.circumstances, actor: runtime };
  if (!ledger.state.paused && !ledger.state.outcome) rulesOf(ledger.state).advance(ledger);
  return { events: ledger.events, state: ledger.state, cutoffs: ledger.cutoffs };
}

/** Opens discussion `id`. `predecessor` is the discussion whose decisions it starts from. */
export function decideOpen(
  id: string,
  command: Open,
  predecessor: State | null,
  circumstances: Circumstances,
): Decision {
  requireSubmitter(circumstances.actor, "submit a brief");
  requireChannel(circumstances.actor, command.started.channel);
  const first = occurrence(circumstances, 1, "channel.discussion.started", command.started);
  const ledger = new Ledger(initialState(id, first.at, first.data), circumstances);
  ledger.events.push(first);
  const { wishes, change } = asStored({ wishes: command.wishes, change: command.change });
  grantWishes(ledger, wishes);
  rulesOf(ledger.state).open(ledger, { ...command, started: first.data, wishes, change }, predecessor);
  return conclude(ledger);
}

/** What a command causes, all that follows from it included. Throws a `Refusal` where the rules say no. */
export function decide(state: State, given: Exclude<Command, Open>, circumstances: Circumstances): Decision {
  // Rules compare and hash what they are given, so it must already be what would be stored.
  const command = asStored(given);
  const { actor } = circumstances;
  requireChannel(actor, state.started.channel);
  const ledger = new Ledger(state, circumstances);
  const rules = rulesOf(state);
  switch (command.type) {
    case "start_turn":
    case "heartbeat":
    case "reply":
    case "fail_turn":
      decideTurn(ledger, rules, command);
      break;
    case "rejoin":
    case "pause":
    case "resume":
    case "cancel":
    case "supersede":
    case "excuse":
    case "tick":
      decideControl(ledger, rules, command);
      break;
    case "answer":
      // Each answer asks for the owner's grant itself, since an entry that changes nothing needs none.
      requireSubmitter(actor, "answer a question");
      rules.command(ledger, command);
      break;
    default:
      requireOwner(actor, command.type);
      rules.command(ledger, command);
  }
  return conclude(ledger);
}
