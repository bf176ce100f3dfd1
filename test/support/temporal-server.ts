import { startDevServer } from "../../stack/dev-server.js";
import { fromCondaForge, provideTemporal } from "../../stack/temporal-binary.js";

/** The installed Temporal binary, else conda-forge's. Never the SDK's download. */
export const temporalBinary = () => provideTemporal(process.env, [fromCondaForge]);

export const startTemporal = async (port?: number) => startDevServer(await temporalBinary(), port);
