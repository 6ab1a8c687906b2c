// Builds the site into dist/: the page as it is written, and the WebAssembly.

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const MOST_KIB = 400;

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const options = ["--release", "--target", TARGET, "--target-dir", "target"];
const cargo = spawnSync("cargo", ["build", ...options], { stdio: "inherit" });
if (cargo.status !== 0) {
  console.error(`The build failed. It needs Rust, and: rustup target add ${TARGET}`);
  process.exit(1);
}

rmSync("dist", { recursive: true, force: true });
cpSync("page", "dist", { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
cpSync(`target/${TARGET}/release/konane_web.wasm`, "dist/konane.wasm");

const sizes = readdirSync("dist").map((name) => gzipSync(readFileSync(`dist/${name}`)).length);
const kib = Math.ceil(sizes.reduce((sum, size) => sum + size) / 1024);
console.log(`dist/ holds ${sizes.length} files, ${kib} KiB with gzip.`);
if (kib > MOST_KIB) {
  console.error(`That is over the limit of ${MOST_KIB} KiB.`);
  process.exit(1);
}
