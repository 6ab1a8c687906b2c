// Joins the page's controls to what they do.

/** @import { Game } from "./types.js" */

import { byId, inputById, setText } from "./dom.js";
import { onPick } from "./input.js";
import { pebble } from "./pebble.js";
import { arrive, catchUp, hint, open, pick, restart, seek, state, undo, watch } from "./play.js";
import { render, translate } from "./render.js";
import { titleOf, today } from "./shelf.js";
import { load, onSavedElsewhere, save } from "./storage.js";
import { changeLanguage, words } from "./words.js";

/**
 * @param {string} id
 * @param {string} event
 * @param {(game: Game) => unknown} action
 */
function on(id, event, action) {
  byId(id).addEventListener(event, () => {
    if (state.game && byId(id).getAttribute("aria-disabled") !== "true") action(state.game);
  });
}

for (const tab of byId("games").children) {
  tab.addEventListener("click", () => open(tab.id === "daily" ? today() : tab.id));
}
onPick(pick);
on("hint", "click", hint);
on("undo", "click", undo);
on("restart", "click", (game) => {
  const isPrecious = game.history.length > 0 && (!game.tally || game.date);
  if (isPrecious) /** @type {HTMLDialogElement} */ (byId("confirm")).showModal();
  else restart(game);
});
on("abandon", "click", restart);

on("ply", "input", (game) => seek(game, inputById("ply").valueAsNumber));
on("watch", "click", watch);
on("challenge", "click", async (game) => {
  await open(titleOf(game));
  byId("daily").focus();
});

on("name", "input", () => {
  save("name", inputById("name").value);
  setText("copied", "");
  render(state);
});
on("copy", "click", async () => {
  inputById("link").select();
  try {
    await navigator.clipboard.writeText(inputById("link").value);
    setText("copied", words().copied);
  } catch {
    setText("copied", words().notCopied);
  }
});
on("copy", "blur", () => setText("copied", ""));

byId("language").addEventListener("click", () => {
  changeLanguage();
  translate();
  render(state);
});
addEventListener("hashchange", arrive);
onSavedElsewhere((key) => {
  const { game, sender } = state;
  if (game && sender === null && key === `game.${titleOf(game)}`) catchUp(game);
});

inputById("name").value = load("name") ?? "";
translate();
arrive();
byId("black-sample").append(pebble("black", 0));
byId("white-sample").append(pebble("white", 0));
