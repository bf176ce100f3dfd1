// `npm run surface`: records what has been added to the public interface. It records no break without `-- --break`.
import { compare } from "./shapes.js";
import { currentSurface, releasedSurface, saveSurface } from "./surface.js";

const current = currentSurface();
const { breaks, additions } = compare(releasedSurface(), current);
if (breaks.length > 0 && !process.argv.includes("--break")) {
  console.error(`${breaks.join("\n")}\nThese break what was released, so nothing was recorded. Undo them.`);
  process.exitCode = 1;
} else {
  saveSurface(current);
  console.log(`Recorded ${additions.length} additions and ${breaks.length} breaks.`);
}
