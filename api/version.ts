import { createRequire } from "node:module";

const manifest: { version: string } = createRequire(import.meta.url)("#manifest");

export const { version } = manifest;
