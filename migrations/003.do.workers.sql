-- Which turns each worker is in the middle of. It spares calls and decides nothing, so it may be lost.
create unlogged table workers (
  id text primary key,
  turns text[] not null,
  seen_at timestamptz not null
);
