import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { canonicalJson, sha256 } from "../../contracts/digest.js";
import type { SignOff } from "../../contracts/sign-off-file.js";
import { readTextIfPresent } from "../files/read.js";
import { badUsage, type Invocation } from "../invocation.js";

const MAKE_ONE =
  "Make a pair with: openssl genpkey -algorithm ed25519 -out key.pem && openssl pkey -in key.pem -pubout";

/** The value is a PEM or the path of one. It is never repeated in a message, since it may be a secret. */
function keyFrom(value: string, where: string, create: (pem: string) => KeyObject): KeyObject {
  try {
    const pem = value.includes("-----BEGIN") ? value.replaceAll("\\n", "\n") : readTextIfPresent(value, 2 ** 20);
    const key = create(pem ?? "");
    if (key.asymmetricKeyType === "ed25519") return key;
  } catch {
    // Refused below.
  }
  throw badUsage(`${where} is not an Ed25519 key in PEM form, with no passphrase, nor the path of one. ${MAKE_ONE}`);
}

export function signingKeyOf({ flags, env }: Invocation): KeyObject | undefined {
  const flag = flags.text("signing-key");
  if (flag !== undefined) return keyFrom(flag, "--signing-key", createPrivateKey);
  return env.COLLOQUY_SIGNING_KEY
    ? keyFrom(env.COLLOQUY_SIGNING_KEY, "COLLOQUY_SIGNING_KEY", createPrivateKey)
    : undefined;
}

export function publicKeysOf({ flags }: Invocation): KeyObject[] {
  return flags.list("public-key").map((value) => keyFrom(value, "--public-key", createPublicKey));
}

function signedBytes(signOff: object): Buffer {
  return Buffer.from(canonicalJson({ ...signOff, signature: undefined }));
}

export function signed(signOff: SignOff, key: KeyObject | undefined): SignOff {
  if (!key) return { ...signOff, signature: null };
  const key_id = sha256(createPublicKey(key).export({ type: "spki", format: "der" })).slice(0, 16);
  const value = sign(null, signedBytes(signOff), key).toString("base64");
  return { ...signOff, signature: { algorithm: "ed25519", key_id, value } };
}

/** A private key stands for its public half. */
export function isSignedBy(signOff: Pick<SignOff, "signature">, key: KeyObject): boolean {
  try {
    return (
      signOff.signature !== null &&
      verify(null, signedBytes(signOff), key, Buffer.from(signOff.signature.value, "base64"))
    );
  } catch {
    return false;
  }
}
