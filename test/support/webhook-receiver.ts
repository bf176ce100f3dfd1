import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { onTestFinished } from "vitest";

/** Checks each signature with the scheme's reference library. `statuses` are its next answers; after them, 204. */
export async function startReceiver() {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const statuses: number[] = [];
  const received = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    let isSigned = true;
    try {
      new Webhook(secret).verify(raw, request.headers);
    } catch {
      isSigned = false;
    }
    const status = statuses.shift() ?? 204;
    received.push({ id: request.headers["webhook-id"], path: request.url, body: JSON.parse(raw), isSigned, status });
    response.writeHead(status, { location: "/elsewhere", connection: "close" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}/hook`, secret, statuses, received };
}
