// What the person can do, and what follows from it.

/** @import { Game, Move } from "./types.js" */
/** @import { State } from "./render.js" */

import { setOut } from "./board.js";
import { byId } from "./dom.js";
import { ask, Refusal } from "./engine.js";
import { isLink, readLink } from "./link.js";
import { isStill, pause, perform } from "./motion.js";
import { outcome, render, spoken, status } from "./render.js";
import { fresh, keep, take, takeLatest, titleOf } from "./shelf.js";
import { save } from "./storage.js";
import { words } from "./words.js";

/** @type {State} */
export const state = {
  game: null,
  ply: 0,
  sender: null,
  isBusy: true,
  chosen: null,
  hint: null,
  notice: null,
};

/** @param {Partial<State>} change */
function update(change) {
  render(Object.assign(state, change));
}

let activity = new AbortController();

/**
 * Runs one thing at a time: a new activity aborts the one before.
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
async function act(work) {
  activity.abort();
  const { signal } = (activity = new AbortController());
  state.isBusy = true;
  byId("board").setAttribute("aria-busy", "true");
  try {
    await work(signal);
  } catch (error) {
    if (signal.aborted) return;
    console.error(error);
    if (state.game) setOut(state.game.positions[state.ply]);
    update({ isBusy: false, notice: { cause: "broken" } });
  }
}

/**
 * Puts a game on the board, and tells a screen reader.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @param {Partial<State>} change
 * @param {string[]} news
 */
function show(game, signal, change = {}, news = []) {
  signal.throwIfAborted();
  const ply = change.ply ?? game.history.length;
  setOut(game.positions[ply]);
  const calm = { sender: null, isBusy: false, chosen: null, hint: null, notice: null };
  update({ ...calm, game, ply, ...change });
  const result = game.tally ? outcome(game.tally, state.sender === null).join(" – ") : "";
  byId("news").textContent = [...news, status(game, state), result].join(" ").trim();
}

/**
 * @param {{ game: Game, wasDamaged: boolean }} taken
 * @param {AbortSignal} signal
 * @param {State["notice"]} notice
 */
function resume({ game, wasDamaged }, signal, notice = null) {
  signal.throwIfAborted();
  save("current", titleOf(game));
  show(game, signal, { notice: wasDamaged ? { cause: "damaged" } : notice });
}

/** Opens what the address asks for: a link's game, or else the person's own. */
export function arrive() {
  return act(async (signal) => {
    if (!isLink(location.hash)) return resume(await takeLatest(), signal);
    try {
      const { game, name } = await readLink(location.hash);
      show(game, signal, { sender: name, ply: isStill() ? game.history.length : 0 });
      await replay(game, signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      resume(await takeLatest(), signal, error.refused);
    }
  });
}

/** @param {string} title A level or a date. */
export function open(title) {
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  return act(async (signal) => resume(await take(title), signal));
}

/** Catches up with another tab's moves in the same game. */
export function catchUp(/** @type {Game} */ game) {
  return act(async (signal) => show((await take(titleOf(game))).game, signal));
}

/** @param {Game} game */
export function restart(game) {
  return act(async (signal) => show(keep(await fresh(titleOf(game))), signal));
}

/** @param {string | null} cell */
export function pick(cell) {
  const { game, chosen, hint, isBusy } = state;
  if (!game || isBusy) return;
  const move = game.legal.find(
    ({ path }) => path.at(-1) === cell && (path.length === 1 || path[0] === chosen),
  );
  if (move) return play(game, move);
  // A hint chooses its stone, and picking that stone must not let go of it.
  const isHinted = cell === hint?.path[0];
  const canJump = game.legal.some(({ path }) => path[0] === cell);
  const next = isHinted || (canJump && cell !== chosen) ? cell : null;
  update({ chosen: next, hint: isHinted ? hint : null });
  if (next) byId("news").textContent = landings(game, next);
}

/**
 * @param {Game} game
 * @param {string} stone
 */
function landings({ legal }, stone) {
  const moves = legal.filter(({ path }) => path[0] === stone);
  const phrases = moves.map(
    (move) => `${move.path.at(-1)}, ${words().landing(move.captures.length)}.`,
  );
  return [words().status.land, ...phrases].join(" ");
}

/**
 * @param {Game} before
 * @param {Move} move
 */
function play(before, move) {
  return act(async (signal) => {
    update({ chosen: null, hint: null, notice: null });
    // The computer thinks while the stone is in the air.
    const answer = ask("play", { record: before.record, move: move.name }).then(keep);
    const [game] = await Promise.all([answer, perform(move, signal)]);
    const ply = before.history.length;
    const reply = game.history[ply + 1];
    if (reply) {
      await pause(signal);
      await perform(reply, signal);
    }
    show(game, signal, {}, [spoken(game, ply), spoken(game, ply + 1)]);
    if (game.tally) byId("result").scrollIntoView({ block: "nearest" });
  });
}

/** @param {Game} game */
export function undo({ record }) {
  return act(async (signal) =>
    show(keep(await ask("undo", { record })), signal, {}, [words().undone]),
  );
}

/** @param {Game} game */
export function hint(game) {
  return act(async (signal) => {
    const hint = await ask("hint", { record: game.record });
    show(game, signal, { hint, chosen: hint.captures.length > 0 ? hint.path[0] : null });
  });
}

/**
 * Shows a link's game after some of its moves.
 * @param {Game} game
 * @param {number} ply
 */
export function seek(game, ply) {
  activity.abort();
  setOut(game.positions[ply]);
  update({ ply, isBusy: false });
}

/** @param {Game} game */
export function watch(game) {
  return act((signal) => {
    setOut(game.positions[0]);
    update({ ply: 0, isBusy: false });
    return replay(game, signal);
  });
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function replay(game, signal) {
  for (const move of game.history.slice(state.ply)) {
    // Without motion, the moves still come one at a time.
    await (isStill() ? new Promise((resolve) => setTimeout(resolve, 900)) : pause(signal));
    signal.throwIfAborted();
    await perform(move, signal);
    update({ ply: state.ply + 1 });
  }
}
