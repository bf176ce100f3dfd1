import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { type Tone, writtenIn } from "../words.js";

/** Someone else's words, as they wrote them. */
export function Words({ text, class: style = "" }: { text: string; class?: string }): VNode | null {
  if (text.trim() === "") return null;
  return (
    <p class={`words ${style}`} {...writtenIn(text)}>
      {text}
    </p>
  );
}

export function Badge({ tone = "calm", children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Colloquy`;
  }, [title]);
}
