// The games in progress: one for each level, and one for each day. A game's title is its level or
// its date.

/** @import { Game } from "./types.js" */

import { ask, Refusal } from "./engine.js";
import { load, save } from "./storage.js";

const LEVELS = ["easy", "medium", "hard"];

/** The date in UTC, so that it is the same game all over the world. */
export function today() {
  return new Date().toISOString().slice(0, 10);
}

/** @param {Game} game */
export function titleOf(game) {
  return game.level ?? game.date ?? "";
}

/** @param {Game} game */
export function keep(game) {
  save(`game.${titleOf(game)}`, game.record);
  return game;
}

/** @param {string} title */
export function fresh(title) {
  if (!LEVELS.includes(title)) return ask("daily", { date: title });
  const [seed] = crypto.getRandomValues(new BigUint64Array(1));
  return ask("level", { level: title, seed: String(seed) });
}

/**
 * The stored game of this title, or else a new one. A record that cannot be read is set aside.
 * @param {string} title
 * @returns {Promise<{ game: Game, wasDamaged: boolean }>}
 */
export async function take(title) {
  const record = load(`game.${title}`);
  if (record !== null) {
    const game = await ask("open", { record }).catch(nullIfRefused);
    if (game && titleOf(game) === title) return { game, wasDamaged: false };
  }
  const game = await fresh(title);
  if (record !== null) save(`damaged.${title}`, record);
  return { game: keep(game), wasDamaged: record !== null };
}

/** The game that was last on the board. Another day's gives way to today's, unless it is under way. */
export async function takeLatest() {
  const latest = await take(load("current") ?? LEVELS[0]).catch(nullIfRefused);
  if (!latest) return take(LEVELS[0]);
  const { date, history, tally } = latest.game;
  return date && date !== today() && (tally || history.length === 0) ? take(today()) : latest;
}

/** @param {unknown} error */
function nullIfRefused(error) {
  if (error instanceof Refusal) return null;
  throw error;
}
