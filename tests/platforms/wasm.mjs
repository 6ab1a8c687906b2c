// Runs a WebAssembly program whose one import writes a byte to standard output.
import { readFile } from "node:fs/promises";

const output = [];
const imports = { host: { put: (byte) => output.push(byte) } };
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), imports);
try {
  process.exitCode = instance.exports.main();
} finally {
  process.stdout.write(Uint8Array.from(output));
}
