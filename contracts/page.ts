function route(base: string, path: string): string {
  return `${base.replace(/\/+$/, "")}/#/${path}`;
}

/** Signs the owner in. The secret is in the fragment, which reaches no server log and no referrer. */
export function linkUrl(base: string, token: string, discussionId: string): string {
  return route(base, `link/${token}/${discussionId}`);
}

/** For someone who is signed in already. */
export function discussionUrl(base: string, discussionId: string): string {
  return route(base, `d/${discussionId}`);
}
