import type { ComponentChildren, VNode } from "preact";

export function Empty(props: { title: string; level?: "h1" | "h2"; children?: ComponentChildren }): VNode {
  const Heading = props.level ?? "h2";
  return (
    <div class="card empty">
      <Heading>{props.title}</Heading>
      {props.children}
    </div>
  );
}

export function Problem({ text }: { text: string | null | undefined }): VNode | null {
  if (!text) return null;
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}

export function Loading({ error }: { error?: string | null }): VNode {
  if (error) return <Problem text={error} />;
  return (
    <p class="loading" role="status">
      Loading…
    </p>
  );
}
