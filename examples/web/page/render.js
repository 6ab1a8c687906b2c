// Makes the page show a state.

/** @import { Game, Move, Tally } from "./types.js" */

/**
 * @typedef {object} State
 * @property {Game | null} game
 * @property {number} ply How many of its moves the board shows.
 * @property {string | null} sender For a game from a link, the name in the link, even if empty.
 * @property {boolean} isBusy
 * @property {string | null} chosen
 * @property {Move | null} hint
 * @property {{ cause: keyof ReturnType<typeof words>["notices"], ply?: number | null } | null} notice
 */

import { mark } from "./board.js";
import { byId, element, inputById, setText } from "./dom.js";
import { writeLink } from "./link.js";
import { isAllSaved } from "./storage.js";
import { otherWords, words } from "./words.js";

/** Fills in the text that depends on the language alone. */
export function translate() {
  /** @type {Record<string, string>} */
  const fixed = words().fixed;
  document.documentElement.lang = words().code;
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = fixed[node.getAttribute("data-text") ?? ""];
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", fixed[node.getAttribute("data-label") ?? ""]);
  }
  Object.assign(byId("language"), { lang: otherWords().code, textContent: otherWords().name });
}

/** @param {State} state */
export function render(state) {
  const { game, ply, sender, isBusy, chosen, hint } = state;
  setText("notice", notice(state));
  byId("board").setAttribute("aria-busy", String(isBusy));
  if (!game) return;

  const isOwn = sender === null;
  mark({ legal: isBusy ? [] : game.legal, chosen, hint, last: game.history[ply - 1] });
  setText("status", status(game, state));
  for (const tab of byId("games").children) {
    tab.setAttribute("aria-pressed", String(isOwn && tab.id === (game.level ?? "daily")));
  }
  setText("title", game.level ? words().fixed[game.level] : words().day(new Date(game.date ?? "")));
  setText("black-name", isOwn ? words().players.you : sender || words().players.black);
  setText("white-name", words().players.computer);
  setText("black-captures", String(game.captures.black));
  setText("white-captures", String(game.captures.white));

  byId("actions").hidden = !isOwn;
  byId("replay").hidden = byId("checked").hidden = isOwn;
  byId("hint").hidden = byId("undo").hidden = !game.level;
  // Unlike `disabled`, this leaves the focus where it is.
  byId("hint").setAttribute("aria-disabled", String(isBusy || !!game.tally));
  byId("undo").setAttribute("aria-disabled", String(isBusy || game.history.length === 0));
  Object.assign(byId("ply"), { max: game.history.length, value: ply });
  byId("ply").setAttribute("aria-valuetext", `${ply}. ${spoken(game, ply - 1)}`);

  renderResult(game, isOwn);
  const turns = game.history.filter((_, index) => index % 2 === 0);
  const lines = turns.map(({ name }, turn) => `${name} ${game.history[2 * turn + 1]?.name ?? ""}`);
  byId("history").replaceChildren(...lines.map((line) => element("li", {}, line)));
}

/**
 * @param {Game} game
 * @param {boolean} isOwn
 */
function renderResult(game, isOwn) {
  const { tally, date } = game;
  byId("result").hidden = !tally;
  byId("share").hidden = !(tally && date && isOwn);
  if (!tally) return;
  const [verdict, points, reason] = outcome(tally, isOwn);
  setText("verdict", verdict);
  setText("score", points);
  setText("reason", reason);
  if (date) inputById("link").value = writeLink(game, inputById("name").value);
}

/**
 * The verdict, the score, and how it came about.
 * @param {Tally} tally
 * @param {boolean} isOwn
 */
export function outcome({ won, count, score }, isOwn) {
  const { verdict, points, win, loss } = words();
  if (won) return [isOwn ? verdict.won : verdict.sharedWon, points(score), win(count)];
  return [isOwn ? verdict.lost : verdict.sharedLost, points(score), loss(count)];
}

/**
 * A move in words.
 * @param {Game} game
 * @param {number} index
 */
export function spoken({ history }, index) {
  const move = history[index];
  return move ? words().played(index % 2 === 0 ? "black" : "white", move.path) : "";
}

/**
 * @param {Game} game
 * @param {State} state
 */
export function status({ tally, history }, { sender, isBusy, chosen, hint }) {
  const { status } = words();
  if (sender !== null) return status.replay;
  if (isBusy) return status.wait;
  if (tally) return tally.won ? status.won : status.lost;
  if (hint) return words().hint(hint.name);
  if (history.length === 0) return status.remove;
  return chosen ? status.land : status.choose;
}

/** @param {State} state */
function notice({ notice }) {
  const { notices, atMove } = words();
  if (!notice) return isAllSaved() ? "" : notices.unsaved;
  return notices[notice.cause] + (notice.ply ? ` ${atMove(Math.ceil(notice.ply / 2))}` : "");
}
