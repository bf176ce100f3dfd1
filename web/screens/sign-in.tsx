import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { inPlainWords, isPassing } from "../live/trouble.js";
import { Problem } from "../parts/empty.js";
import { useTitle } from "../parts/text.js";
import { addToken, clientOf, looksLikeToken } from "../session/keyring.js";
import { redirect } from "../session/route.js";

const UNKNOWN = "The server does not accept that token. Check that you copied all of it, or ask for a new link.";

export function SignIn({ expired }: { expired: boolean }): VNode {
  const [pasted, setPasted] = useState("");
  const [error, setError] = useState<string | null>(null);
  const title = expired ? "This link no longer works" : "Sign in";
  useTitle(title);

  const signIn = async (event: Event): Promise<void> => {
    event.preventDefault();
    const token = pasted.trim();
    if (token.includes("#/link/")) return redirect(token.slice(token.indexOf("#/link/")));
    if (!looksLikeToken(token)) return setError(UNKNOWN);
    try {
      await clientOf(token).list({ limit: 1 });
      addToken(token);
    } catch (failure) {
      setError(isPassing(failure) ? inPlainWords(failure) : UNKNOWN);
    }
  };

  return (
    <div class="card sign-in">
      <h1>{title}</h1>
      {expired ? (
        <p>
          It has expired or been withdrawn. Ask the person who sent it for a new one. Your answers are safe, and
          anything you were still typing is kept on this device.
        </p>
      ) : (
        <p>The easiest way in is the link that your team sent you. If you were given a token instead, paste it here.</p>
      )}
      <form onSubmit={signIn}>
        <label for="token">Link or token</label>
        <input
          id="token"
          type="password"
          autocomplete="off"
          required
          value={pasted}
          onInput={(event) => setPasted(event.currentTarget.value)}
        />
        <Problem text={error} />
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
      <p class="quiet">
        For whoever runs Colloquy: <code>colloquy link ID</code> makes a link.
      </p>
    </div>
  );
}
