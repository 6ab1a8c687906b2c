// The link to a finished daily game. `docs/web.md` specifies it.

/** @import { Game } from "./types.js" */

import { ask, Refusal } from "./engine.js";

const VERSION = "1";
const LONGEST_NAME = 40;

/**
 * @param {Game} game
 * @param {string} name
 */
export function writeLink(game, name) {
  const blacks = game.history.filter((_, ply) => ply % 2 === 0);
  const fields = new URLSearchParams({ v: VERSION, date: game.date ?? "" });
  if (name.trim()) fields.set("name", name.trim());
  fields.set("moves", blacks.map((move) => move.name).join(" "));
  return new URL(`#${fields}`, location.href).href;
}

/** @param {string} fragment */
export function isLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  return fields.has("v") || fields.has("moves");
}

/**
 * Replays a link's game. The score is the replay's: a link cannot claim one.
 * @param {string} fragment
 * @throws {Refusal}
 */
export async function readLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  /** @param {string} key */
  const field = (key) => fields.get(key) ?? "";
  if (field("v") !== VERSION) {
    const cause = Number(field("v")) > Number(VERSION) ? "version" : "unreadable";
    throw new Refusal({ cause, ply: null, message: `the link's version is not ${VERSION}` });
  }
  const game = await ask("verify", { date: field("date"), moves: field("moves") });
  return { game, name: [...field("name")].slice(0, LONGEST_NAME).join("") };
}
