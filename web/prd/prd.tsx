import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Dossier } from "../../contracts/discussion.js";
import type { Prd as Text } from "../../contracts/http.js";
import { useLoaded } from "../live/loaded.js";
import type { Live } from "../live/watch.js";
import { Empty, Loading } from "../parts/empty.js";
import { Markdown } from "../parts/markdown.js";
import { Changes } from "./changes.js";
import { CoverageList } from "./coverage.js";
import { Decision } from "./decision.js";
import { Attention, coverageInWords, Disagreements, Signatures } from "./standing.js";

type View = "Document" | "Changes" | "Coverage";

function download({ markdown }: Text): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([markdown], { type: "text/markdown" }));
  link.download = "prd.md";
  link.click();
  URL.revokeObjectURL(link.href);
}

function Written({ live, dossier, digest }: { live: Live; dossier: Dossier; digest: string }): VNode {
  const { value: text, error } = useLoaded(digest, () => live.ask((client) => client.prd(live.discussion.id, digest)));
  const [view, setView] = useState<View>("Document");
  if (!text) return <Loading error={error} />;
  const earlier = dossier.previous_artifact ?? dossier.last_signed?.digest;
  const since = dossier.previous_artifact ? "the previous draft" : "the last signed PRD";
  const views: View[] = earlier ? ["Document", "Changes", "Coverage"] : ["Document", "Coverage"];
  return (
    <div class="columns prd">
      <div class="stack lead">
        <Attention dossier={dossier} />
      </div>
      <section class="card stack paper">
        <div class="heading">
          <h2 class="unseen">The PRD</h2>
          <div class="switch">
            {views.map((one) => (
              <button key={one} type="button" aria-pressed={one === view} onClick={() => setView(one)}>
                {one}
              </button>
            ))}
          </div>
          <button type="button" class="link" onClick={() => download(text)}>
            Download
          </button>
        </div>
        {view === "Document" && <Markdown text={text.markdown} under={1} />}
        {view === "Coverage" && <CoverageList live={live} coverage={dossier.coverage} />}
        {view === "Changes" && earlier && (
          <Changes live={live} markdown={text.markdown} earlier={earlier} since={since} />
        )}
        <p class="quiet">
          Draft {live.discussion.artifact?.revision}, fingerprint <code>{text.digest.slice(0, 12)}</code>.{" "}
          {coverageInWords(dossier.coverage)}
        </p>
      </section>
      <div class="stack side">
        <Disagreements dossier={dossier} />
        <Signatures dossier={dossier} />
      </div>
      <div class="last-word">
        <Decision live={live} dossier={dossier} digest={text.digest} />
      </div>
    </div>
  );
}

export function Prd({ live, dossier }: { live: Live; dossier: Dossier }): VNode {
  const { artifact, outcome, phase } = live.discussion;
  const [first] = useState(artifact?.digest);
  if (!artifact) {
    if (outcome) return <Empty title="This review ended without a PRD" />;
    return (
      <Empty title={phase === "synthesis" ? "The PRD is being written" : "There is no PRD to read yet"}>
        <p>
          The PRD (product requirements document) brings together the brief and your answers. It is written once the
          important questions are settled, and appears here by itself.
        </p>
      </Empty>
    );
  }
  return (
    <>
      {first && first !== artifact.digest && !outcome && (
        <p class="notice asks" role="alert">
          This is a new draft, written since you opened this page. “Changes” shows the difference.
        </p>
      )}
      <Written key={artifact.digest} live={live} dossier={dossier} digest={artifact.digest} />
    </>
  );
}
