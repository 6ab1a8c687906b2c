// Serves dist/ to this machine alone.

import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const DIST = new URL("../dist/", import.meta.url);

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @param {number} port 0 for any that is free.
 * @returns {Promise<{ server: import("node:http").Server, address: string }>}
 */
export async function serve(port) {
  const server = createServer(async (request, response) => {
    const name = request.url?.split("?")[0].slice(1) || "index.html";
    const isListed = (await readdir(DIST).catch(() => [])).some((listed) => listed === name);
    const body = isListed && (await readFile(new URL(name, DIST)).catch(() => null));
    if (body) response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "text/plain" });
    else response.writeHead(404);
    response.end(body || "Not found");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, address: `http://127.0.0.1:${bound.port}/` };
}
