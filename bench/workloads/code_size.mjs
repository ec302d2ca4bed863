// The size of the runtime as a stripped shared library, compiled for size.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";

const build = process.env.WILCO_BUILD ?? "build-bench";
const library = join(build, "bench", "libwilco-small.so");
execFileSync("cmake", ["--build", build, "--target", "wilco_joined"]);
execFileSync(process.env.CC ?? "cc", [
    ...["-std=c11", "-Os", "-s", "-shared", "-fPIC", "-fvisibility=hidden", "-DWILCO_EXPORTS"],
    ...["-o", library, join(build, "joined", "wilco.c"), "-lm"],
]);
const sections = execFileSync("size", ["-A", library], { encoding: "utf8" });
const code = [...sections.matchAll(/^\.(?:text|rodata|data\S*) +(\d+)/gm)]
    .map((match) => Number(match[1]))
    .reduce((sum, size) => sum + size);

/**
 * @param {string} what
 * @param {number} bytes
 * @param {number} [limit]
 */
function report(what, bytes, limit) {
    console.log(JSON.stringify({ what, value: bytes / 1e3, unit: "kB", limit }));
}

report("The runtime's code and data at -Os", code, 128);
report("… as a stripped library, with unwind tables", statSync(library).size);
