import type { VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Empty } from "./parts/empty.js";
import { DiscussionScreen } from "./screens/discussion.js";
import { Inbox } from "./screens/inbox.js";
import { SignIn } from "./screens/sign-in.js";
import { useCell } from "./session/cell.js";
import { keyring, signOut } from "./session/keyring.js";
import { route } from "./session/route.js";

function Screen(): VNode {
  const place = useCell(route);
  const { tokens, expired } = useCell(keyring);
  const [fault] = useErrorBoundary();
  if (fault) {
    return (
      <Empty title="This page could not be shown" level="h1">
        <p>What you typed is kept on this device. Load the page again to go on.</p>
      </Empty>
    );
  }
  if (tokens.length === 0) return <SignIn expired={expired} />;
  if (place.ref === null) return <Inbox />;
  // With another set of tokens, the discussion is opened afresh with one that works.
  return <DiscussionScreen key={[place.ref, ...tokens].join(" ")} reference={place.ref} place={place} />;
}

export function App(): VNode {
  const { tokens } = useCell(keyring);
  return (
    <>
      <header class="masthead">
        <a class="brand" href="#/">
          Colloquy
        </a>
        {tokens.length > 0 && (
          <nav aria-label="Account">
            <a href="#/">Inbox</a>
            <button type="button" class="link" onClick={signOut}>
              Sign out
            </button>
          </nav>
        )}
      </header>
      <main>
        <Screen />
      </main>
    </>
  );
}
