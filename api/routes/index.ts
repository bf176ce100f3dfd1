import type { Route } from "../route.js";
import { accessRoutes } from "./access.js";
import { archiveRoutes } from "./archive.js";
import { commandRoutes } from "./commands.js";
import { readRoutes } from "./reads.js";
import { reportRoutes } from "./report.js";
import { serverRoutes } from "./server.js";
import { turnRoutes } from "./turns.js";

/** The server serves these and nothing else. Its OpenAPI document and its access test are made from them. */
export const routes: Route[] = [
  ...commandRoutes,
  ...readRoutes,
  ...reportRoutes,
  ...turnRoutes,
  ...accessRoutes,
  ...archiveRoutes,
  ...serverRoutes,
];
