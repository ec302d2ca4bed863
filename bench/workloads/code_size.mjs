// The size of the runtime as a stripped shared library, compiled for size.
import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const library = join(process.env.WILCO_BUILD ?? ".", "bench", "libwilco-small.so");
const sources = readdirSync("src/runtime").filter((name) => name.endsWith(".c"));
execFileSync(process.env.CC ?? "cc", [
  ...["-std=c11", "-Os", "-s", "-shared", "-fPIC", "-fvisibility=hidden", "-DWILCO_EXPORTS"],
  ...["-Iinclude", "-Isrc", "-o", library, "-Wl,--no-undefined"],
  ...sources.map((name) => join("src/runtime", name)),
  "-lm",
]);
const what = "The runtime's code, stripped, at -Os";
console.log(JSON.stringify({ what, value: statSync(library).size / 1e3, unit: "kB", limit: 128 }));
