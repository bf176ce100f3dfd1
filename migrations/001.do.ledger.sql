-- The truth: events, the blobs they name, and the results of commands that came with a key.

create table events (
  discussion_id text not null,
  version integer not null,
  type text not null,
  -- RFC 8785 text, not jsonb, which would refuse NUL, reorder keys and rewrite numbers under the hash.
  body text not null,
  primary key (discussion_id, version)
);

create table blobs (
  digest text primary key,
  content bytea not null
);

create table commands (
  -- A digest of the caller and its Idempotency-Key.
  key text primary key,
  request_digest text not null,
  result text not null,
  created_at timestamptz not null default now()
);

-- A row to lock while a discussion is opened.
create table channels (
  name text primary key
);

-- A projection of the events, apart from the two wake-up versions.
create table discussions (
  id text collate "C" primary key,
  channel text not null,
  sequence integer not null,
  format text not null,
  status text not null,
  version integer not null,
  head_hash text not null,
  active boolean not null,
  -- For each external member with an open turn, the epoch millisecond from which it can claim one.
  claimable jsonb,
  owed_version integer not null default 0,
  woken_version integer not null default 0,
  created_at timestamptz not null,
  updated_at timestamptz not null,
  unique (channel, sequence)
);

create index discussions_newest on discussions (created_at desc, id desc);
create index discussions_by_status on discussions (status, created_at desc, id desc);
create index discussions_active on discussions (id) where active;
create index discussions_owed on discussions (id) where owed_version > woken_version;
create index discussions_claimable on discussions (created_at) where claimable is not null;
