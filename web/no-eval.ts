import { z } from "zod";

// Zod tries `new Function` when a schema is made, which the page's CSP forbids and reports. So this is imported first.
z.config({ jitless: true });
