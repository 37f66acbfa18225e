// Remakes docs/web.png. Run `web/ci.sh picture`.

import { join } from "node:path";
import { address, launch, solved } from "./browser.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1080, height: 846 }, locale: "en-US" });
await page.goto(address);
await solved(page);
await page.screenshot({ path: join(import.meta.dirname, "../../docs/web.png") });
await browser.close();
