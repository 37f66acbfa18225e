// The folder that holds the page, the module and the command, which ci.sh builds.

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const built = resolve(process.env.BUILT ?? join(import.meta.dirname, "../../dist/web"));

/** Runs the command, and returns what it prints. */
export const tilemax = (args, input = "") => execFileSync(join(built, "tilemax"), args, { input, encoding: "utf8", stdio: "pipe" });
