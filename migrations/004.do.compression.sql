-- Most replies are large enough to be compressed, and the default method costs more than the rest of their append.
do $$
begin
  if exists (select from pg_settings where name = 'default_toast_compression' and 'lz4' = any (enumvals)) then
    execute 'alter table events alter body set compression lz4';
    execute 'alter table blobs alter content set compression lz4';
    execute 'alter table commands alter result set compression lz4';
  end if;
end $$;
