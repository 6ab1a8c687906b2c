// Builds the site into dist/: the page, and the WebAssembly.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { sep } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
/** For the first load, which is all but the files that come when a game needs them. */
const MOST_KIB = 600;
const LATER = ["large.bin", "perfect.wasm"];

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @param {string[]} features */
function compile(...features) {
  const options = ["--profile", "web", "--target", TARGET, "--features", features.join()];
  if (spawnSync("cargo", ["build", ...options], { stdio: "inherit" }).status !== 0) {
    console.error(`The build failed. It needs Rust, and: rustup target add ${TARGET}`);
    process.exit(1);
  }
  return readFileSync(`../../target/${TARGET}/web/konane_web.wasm`);
}

/**
 * Sets a constant in one of the page's scripts.
 * @param {string} file
 * @param {string} name
 * @param {unknown} value
 */
function define(file, name, value) {
  const old = new RegExp(`(?<=const ${name} = ).*;`);
  writeFileSync(file, readFileSync(file, "utf8").replace(old, `${JSON.stringify(value)};`));
}

const [usual, perfect] = [compile(), compile("perfect")];
rmSync("dist", { recursive: true, force: true });
cpSync("page", "dist", { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
process.chdir("dist");
writeFileSync("perfect.wasm", perfect);

// The weights for large boards are a quarter of the download, and few need them. They leave a gap
// of zeros, which the worker fills.
const large = readFileSync("../../../src/engine/evaluation/large.bin");
const gap = usual.indexOf(large);
if (gap < 0) throw new Error("the weights for large boards are not in one piece");
writeFileSync("konane.wasm", usual.fill(0, gap, gap + large.length));
writeFileSync("large.bin", large);
define("engine/worker.js", "GAP", gap);

// The page's policy allows its one inline script, by its hash.
const page = readFileSync("index.html", "utf8").replaceAll("\r\n", "\n");
const script = createHash("sha256").update(page.split(/<\/?script>/)[1]);
writeFileSync("index.html", page.replace("sha256-BUILD", `sha256-${script.digest("base64")}`));

const files = readdirSync(".", { recursive: true, encoding: "utf8" })
  .filter((name) => statSync(name).isFile())
  .map((name) => name.replaceAll(sep, "/"))
  .sort();

// Comments and indentation are for the source. The lines keep their numbers.
for (const name of files.filter((name) => /\.(js|css)$/.test(name))) {
  const comments = /^ *(\/\/.*|\/\*(?:(?!\*\/)[^])*\*\/)$|^ +/gm;
  writeFileSync(
    name,
    readFileSync(name, "utf8").replace(comments, (text) => text.replace(/./g, "")),
  );
}

// The service worker learns what to keep. Any change to a file changes the worker, and so renews it.
const hash = files.reduce((sum, name) => sum.update(readFileSync(name)), createHash("sha256"));
const kept = files
  .filter((name) => !["offline.js", "host.json", ...LATER].includes(name))
  .map((name) => name.replace("index.html", ""));
define("offline.js", "BUILD", {
  version: hash.digest("hex").slice(0, 16),
  files: kept,
  later: LATER,
});

// The server sends these copies to a browser that takes gzip.
let bytes = 0;
for (const name of files) {
  const packed = gzipSync(readFileSync(name), { level: 9 });
  writeFileSync(`${name}.gz`, packed);
  if (LATER.includes(name))
    console.log(`${name} has ${Math.ceil(packed.length / 1024)} KiB with gzip.`);
  else bytes += packed.length;
}
const kib = Math.ceil(bytes / 1024);
console.log(`The first load of the site in dist/ has ${kib} KiB with gzip.`);
if (kib > MOST_KIB) {
  console.error(`That is over the limit of ${MOST_KIB} KiB.`);
  process.exit(1);
}
