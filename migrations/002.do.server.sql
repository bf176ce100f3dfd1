create table tokens (
  id text primary key,
  secret_hash text not null unique,
  role text not null check (role in ('admin', 'ci', 'owner', 'member')),
  name text not null,
  member text,
  channels json,
  delegate boolean not null,
  created_at timestamptz not null,
  created_by text not null,
  expires_at timestamptz not null,
  revoked_at timestamptz,
  -- The token that a link was made with. Revoking it revokes the link.
  parent_id text references tokens on delete cascade,
  -- A repeated request gets the same secret again, derived from its caller's secret and this salt.
  salt text not null,
  request_key text unique,
  request_digest text not null
);

create index tokens_by_parent on tokens (parent_id) where parent_id is not null;

-- The outbox: one row for each webhook and change of status, written with that change.
create table webhook_deliveries (
  id text primary key,
  webhook text not null,
  discussion_id text not null,
  body text not null,
  state text not null default 'pending' check (state in ('pending', 'delivered', 'failed')),
  attempts integer not null default 0,
  last_error text,
  created_at timestamptz not null default now(),
  next_attempt_at timestamptz not null default now(),
  -- When to see to it that Temporal has a workflow for this row.
  next_check_at timestamptz not null default now()
);

create index webhook_deliveries_pending on webhook_deliveries (next_check_at) where state = 'pending';
