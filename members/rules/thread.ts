import { parentPort, workerData } from "node:worker_threads";
import type { Briefing } from "../../contracts/briefing.js";
import type { ReviewView } from "../../contracts/review-view.js";
import { replyTo } from "./reply.js";

const briefing: Briefing & { view: ReviewView } = workerData;
parentPort?.postMessage(replyTo(briefing.view, briefing));
