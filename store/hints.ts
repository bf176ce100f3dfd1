type Listener = (discussionId: string, isOwn: boolean) => void;

export interface HintListeners {
  add(listener: Listener): () => void;
  tell(discussionId: string, isOwn?: boolean): void;
}

export function hintListeners(): HintListeners {
  const listeners = new Set<Listener>();
  return {
    add(listener: Listener): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    tell(discussionId: string, isOwn = true): void {
      for (const listener of [...listeners]) {
        try {
          listener(discussionId, isOwn);
        } catch {
          // The command has committed, and a listener must not make it look failed. Every listener also polls.
        }
      }
    },
  };
}
