import { expect, it, onTestFinished, vi } from "vitest";
import { connectPostgres } from "../../store/postgres.js";
import { startPostgres } from "../support/postgres-server.js";

it("refuses while the server is down, and heals, hints included, when it is back", async () => {
  const server = await startPostgres();
  const [db, other] = await Promise.all([connectPostgres(server.url), connectPostgres(server.url)]);
  onTestFinished(async () => {
    await Promise.all([db.close(), other.close()]);
    await server.stop();
  });
  const heard = vi.fn();
  other.onHint(heard);
  const hintArrives = (id: string) =>
    vi.waitFor(() => {
      db.hint(id);
      expect(heard).toHaveBeenCalledWith(id, false);
    }, 30_000);
  await hintArrives("before");
  await db.query("create table kept (n int); insert into kept values (1)");

  const cut = db.transaction(async (sql) => {
    await sql.query("insert into kept values ($1)", [2]);
    await server.crash();
  });
  await expect(cut).rejects.toMatchObject({ code: "unavailable", cause: expect.any(Error) });
  await expect(db.query("select 1")).rejects.toMatchObject({ code: "unavailable" });
  db.hint("lost");
  const withPassword = connectPostgres(server.url.replace("@", ":hunter2@"));
  await expect(withPassword).rejects.toThrow(`Postgres at 127.0.0.1:${server.port}/postgres`);
  await expect(withPassword).rejects.not.toThrow("hunter2");

  await server.start();
  expect(await db.query("select n from kept where n > $1", [0])).toEqual([{ n: 1 }]);
  await hintArrives("after");
});

it("names the variable when the URL is not one", async () => {
  await expect(connectPostgres("colloquy")).rejects.toThrow(/DATABASE_URL/);
});
