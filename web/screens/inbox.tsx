import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Client } from "../../client/index.js";
import type { Discussion, Status } from "../../contracts/discussion.js";
import { useLoaded } from "../live/loaded.js";
import { Empty, Loading, Problem } from "../parts/empty.js";
import { Badge, useTitle } from "../parts/text.js";
import { useCell } from "../session/cell.js";
import { keyring, withToken } from "../session/keyring.js";
import { hrefOf } from "../session/route.js";
import { formatWords, momentOf, standingOf, titleOf, writtenIn } from "../words.js";

const REFRESH_MS = 15_000;
const PAGE = 20;
const openStatuses: Status[] = ["needs_owner", "stalled", "paused", "running"];

interface Listing {
  discussions: Discussion[];
  more: boolean;
}

async function pages(client: Client, status: Status | undefined, most: number): Promise<Listing> {
  const discussions: Discussion[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.list({ status, cursor, limit: PAGE });
    discussions.push(...page.discussions);
    cursor = page.next_cursor ?? undefined;
  } while (cursor && discussions.length < most);
  return { discussions, more: cursor !== undefined };
}

/** Everything that is open, however old, and the most recent of the rest. */
async function listed(tokens: string[], recent: number): Promise<Listing> {
  const listings = await Promise.all(
    tokens.map((token) =>
      withToken(token, async (client) => {
        const latest = await pages(client, undefined, recent);
        const open = latest.more ? openStatuses.map((status) => pages(client, status, Infinity)) : [];
        return [latest, ...(await Promise.all(open))];
      }),
    ),
  );
  const byId = new Map(listings.flat().flatMap(({ discussions }) => discussions.map((one) => [one.id, one])));
  return {
    discussions: [...byId.values()].sort((a, b) => b.updated_at.localeCompare(a.updated_at)),
    more: listings.flat().some(({ more }) => more),
  };
}

function Group({ title, discussions }: { title: string; discussions: Discussion[] }): VNode | null {
  if (discussions.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="card rows">
        {discussions.map((discussion) => {
          const { text, tone } = standingOf(discussion);
          return (
            <li key={discussion.id}>
              <a class="inbox-row" href={hrefOf(discussion.id)}>
                <span>
                  <strong {...writtenIn(titleOf(discussion))}>{titleOf(discussion)}</strong>
                  <span class="quiet">
                    {formatWords[discussion.format]} · {discussion.channel} · {momentOf(discussion.updated_at)}
                  </span>
                </span>
                <Badge tone={tone}>{text}</Badge>
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function Inbox(): VNode {
  const { tokens } = useCell(keyring);
  const [round, setRound] = useState(0);
  const [recent, setRecent] = useState(PAGE);
  const { value, error } = useLoaded([round, recent, ...tokens].join(), () => listed(tokens, recent));
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setRound((last) => last + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  useTitle("Inbox");
  if (!value) return <Loading error={error} />;

  const open = value.discussions.filter(({ outcome }) => !outcome);
  const waiting = open.filter((discussion) => standingOf(discussion).tone !== "busy");
  return (
    <div class="stack narrow">
      <h1>Inbox</h1>
      <Problem text={error} />
      {waiting.length === 0 && (
        <Empty title="Nothing is waiting for you">
          <p>When the panel has a question, or a document for you to confirm, it will appear here.</p>
        </Empty>
      )}
      <Group title="Waiting for you" discussions={waiting} />
      <Group title="In progress" discussions={open.filter((discussion) => !waiting.includes(discussion))} />
      <Group title="Finished" discussions={value.discussions.filter(({ outcome }) => outcome)} />
      {value.more && (
        <button type="button" onClick={() => setRecent(recent + PAGE)}>
          Show older
        </button>
      )}
    </div>
  );
}
