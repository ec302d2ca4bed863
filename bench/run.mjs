// Builds and runs workloads, judges their rows against their targets, and prints them.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { dirname, join, parse } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * A workload's report: see `Row` in bench.h.
 * @typedef {{what: string, value: number, unit: string, beside?: string, other?: number,
 *   times_as_fast?: number, times_the_cost?: number, limit?: number}} Row
 * @typedef {Row & {workload: string, ratio?: number, met?: boolean}} Result
 */

const root = join(dirname(fileURLToPath(import.meta.url)), "..");
const build = join(root, "build-bench");
const folder = join(root, "bench/workloads");

/**
 * Returns what it printed, or null if it failed.
 * @param {string} program
 * @param {string[]} args
 */
function run(program, args) {
    const env = { ...process.env, WILCO_BUILD: build, WILCO: join(build, "wilco") };
    const result = spawnSync(program, args, {
        cwd: root,
        env,
        stdio: ["ignore", "pipe", "inherit"],
    });
    if (result.status !== 0) {
        process.stderr.write(result.stdout ?? `${result.error}\n`);
        return null;
    }
    return result.stdout.toString();
}

/**
 * @param {string} workload
 * @param {Row} row
 * @returns {Result}
 */
function judge(workload, row) {
    const { value, other, times_as_fast, times_the_cost, limit } = row;
    if (other === undefined) {
        return { workload, ...row, met: limit ? value < limit : undefined };
    }
    if (times_the_cost) {
        return { workload, ...row, ratio: value / other, met: value / other <= times_the_cost };
    }
    const ratio = other / value;
    return { workload, ...row, ratio, met: times_as_fast ? ratio >= times_as_fast : undefined };
}

/** @param {number} number */
const figure = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @param {Result} result */
function cells({ what, value, unit, beside, other, ratio, met, ...targets }) {
    const { times_as_fast, times_the_cost, limit } = targets;
    const target = times_as_fast ?? times_the_cost;
    const bound = limit ? `under ${figure(limit)} ${unit}` : "";
    return [
        what,
        `${figure(value)} ${unit}`,
        other === undefined ? "" : `${beside}: ${figure(other)} ${unit}`,
        ratio === undefined ? "" : `${figure(ratio)}× ${times_the_cost ? "the cost" : "as fast"}`,
        `${target ? `${target}×` : bound}${met === false ? ", MISSED" : ""}`,
    ];
}

/** @param {Result[]} results */
function table(results) {
    const heading = ["Workload", "Wilco", "Beside", "Ratio", "Target"];
    const rows = results.map(cells);
    const widths = heading.map((_, i) =>
        Math.max(...[heading, ...rows].map((row) => row[i].length)),
    );
    return [heading, widths.map((width) => "-".repeat(width)), ...rows]
        .map((row) => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`)
        .join("\n");
}

/** @param {string} file */
function measure(file) {
    const { name, ext } = parse(file);
    const target = ext === ".c" ? `bench_${name}` : "wilco_cli";
    process.stderr.write(`${name}\n`);
    if (run("cmake", ["--build", build, "--target", target]) === null) {
        return null;
    }
    const printed =
        ext === ".c" ? run(join(build, "bench", target), []) : run("node", [join(folder, file)]);
    const lines = printed?.split("\n").filter((line) => line !== "");
    return lines?.map((line) => judge(name, JSON.parse(line))) ?? null;
}

const files = readdirSync(folder).sort();
const known = files.map((file) => parse(file).name);
const wanted = process.argv.slice(2).filter((word) => word !== "--json");
if (wanted.some((name) => !known.includes(name))) {
    console.error(`usage: scripts/bench [--json] [WORKLOAD...]\nworkloads: ${known.join(" ")}`);
    process.exit(2);
}

const optimized = [
    "-DWILCO_TESTS=ON",
    "-DWILCO_PAGES=ON",
    "-DCMAKE_BUILD_TYPE=Release",
    "-DCMAKE_C_FLAGS_RELEASE=-O2",
];
if (run("cmake", ["-S", root, "-B", build, "-G", "Ninja", ...optimized]) === null) {
    process.exit(1);
}
const chosen = files.filter((_, i) => wanted.length === 0 || wanted.includes(known[i]));
const measured = chosen.map(measure);
const results = measured.flatMap((rows) => rows ?? []);
const failed = chosen.filter((_, i) => measured[i] === null);
const machine = `${cpus()[0].model}, ${cpus().length} cores`;
if (process.argv.includes("--json")) {
    console.log(JSON.stringify({ version: 1, machine, results, failed }, null, 2));
} else {
    console.log(`${table(results)}\n\n${machine}`);
}
for (const file of failed) {
    console.error(`bench: ${file} failed`);
}
process.exitCode = failed.length > 0 ? 1 : 0;
