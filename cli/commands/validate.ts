import { limits } from "../../contracts/limits.js";
import { Refusal } from "../../contracts/refusal.js";
import { ReplyType } from "../../contracts/replies/index.js";
import { decodeText } from "../../documents/decode.js";
import { type Reading, readReply } from "../../replies/read.js";
import { type Exit, exit } from "../exit.js";
import { nameOf, readBytes } from "../files/read.js";
import { badUsage, type Invocation } from "../invocation.js";
import { styled } from "../output.js";

/** Whatever the bytes are, they are a reply: one that is not text is invalid, and no fault of usage. */
function reading(type: ReplyType, bytes: Buffer, name: string): Reading {
  try {
    return readReply(type, decodeText(bytes, name));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return readReply(type, bytes.toString("utf8"));
  }
}

export async function run({ arg, flags, out }: Invocation): Promise<Exit> {
  const type = flags.choice("type", ReplyType.options);
  if (!type) throw badUsage(`Say which reply this is, with --type: ${ReplyType.options.join(", ")}.`);
  const name = nameOf(arg(0));
  const read = reading(type, await readBytes(arg(0), 8 * limits.reply_bytes), name);
  if (!read.ok) {
    out.result(read, [
      styled("red", `${name} is not a valid ${type}:`),
      ...read.errors.map(({ path, message }) => `  ${path && `${path}: `}${message}`),
    ]);
    return exit.refused;
  }
  out.result({ ok: true, reply: read.reply.body, notes: read.notes }, [
    styled("green", `${name} is a valid ${type}.`),
    ...read.notes.map((note) => `  ${note}`),
  ]);
  return exit.done;
}
