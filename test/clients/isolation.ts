import { networkInterfaces } from "node:os";
import { Agent } from "../../contracts/config.js";
import { findProgram } from "../../members/cli/environment.js";

const offline = Object.values(networkInterfaces()).every((addresses) => addresses?.every(({ internal }) => internal));
const fresh = Agent.options.every(
  (agent) => findProgram(agent, process.env) === `${process.env.TEST_CLIENTS_BIN}/${agent}`,
);
if (!offline || !fresh) throw new Error("These tests start real agent CLIs. Run them with: npm run test:clients");
