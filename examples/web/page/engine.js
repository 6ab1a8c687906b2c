// Asks the worker, where all the rules and the play are.

/** @import { Refused, Requests } from "./types.js" */

/** A request was understood, and what it held is wrong. */
export class Refusal extends Error {
  /** @param {Refused} refused */
  constructor(refused) {
    super(refused.message);
    this.refused = refused;
  }
}

/** @type {Array<{ resolve: (answer: any) => void, reject: (error: Error) => void }>} */
const waiting = [];
/** @type {Worker | null} */
let worker = null;

function start() {
  const started = new Worker("worker.js", { type: "module" });
  started.addEventListener("message", ({ data }) => {
    if (data.refusal) waiting.shift()?.reject(new Refusal(data.refusal));
    else waiting.shift()?.resolve(data);
  });
  // The next request tries again with a new worker.
  started.addEventListener("error", (event) => {
    event.preventDefault();
    started.terminate();
    worker = null;
    for (const { reject } of waiting.splice(0)) reject(new Error(event.message ?? "no worker"));
  });
  return started;
}

/**
 * @template {keyof Requests} Kind
 * @param {Kind} kind
 * @param {Requests[Kind][0]} fields
 * @returns {Promise<Requests[Kind][1]>}
 */
export function ask(kind, fields) {
  return new Promise((resolve, reject) => {
    (worker ??= start()).postMessage({ ...fields, ask: kind });
    waiting.push({ resolve, reject });
  });
}
