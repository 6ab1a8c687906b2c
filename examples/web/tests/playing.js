import assert from "node:assert/strict";
import { test } from "node:test";

import {
  cell,
  cells,
  daily,
  fixtures,
  PHONE,
  play,
  playOut,
  point,
  press,
  respond,
  rowsOf,
  settled,
  shown,
  storedItem,
  storing,
  visit,
} from "./support.js";

for (const [level, side] of Object.entries({ easy: 6, medium: 8, hard: 8 })) {
  test(`a whole game of ${level} is played by clicks, and scored by the rules`, async (t) => {
    const page = await visit(t);
    await press(page, `#${level}`);
    assert.equal((await cells(page, ".cell")).length, side * side);
    await playOut(page);

    const game = respond({ ask: "open", record: await storedItem(page, `game.${level}`) });
    const rows = await shown(page);
    assert.equal(rows, rowsOf(game));
    // White's stones all stood on the board, but for one removal.
    const captures = (side * side) / 2 - 1 - rows.replace(/[^o]/g, "").length;
    const { won, count } = game.tally;
    const score = won ? 100 + 5 * Math.min(count, 10) : 2 * captures;
    assert.equal(await page.innerText("#black-captures"), String(captures));
    assert.equal(await page.innerText("#verdict"), won ? "You win!" : "You lose");
    assert.equal(await page.innerText("#score"), `${score} points`);
    assert.equal(await page.isVisible("#share"), false);
    assert.equal(page.workers().length, 1);
  });
}

test("a daily game is won by touch on a phone, and its link shows the score", async (t) => {
  const { moves, score } = fixtures.won;
  const permissions = ["clipboard-read", "clipboard-write"];
  // There it is still the day before, and the game is the same.
  const page = await visit(t, { ...PHONE, permissions, timezoneId: "Pacific/Honolulu" });
  await page.tap("#daily");
  await settled(page);
  assert.equal(await page.innerText("#title"), "January 1, 2027");
  assert.deepEqual([await page.isVisible("#hint"), await page.isVisible("#undo")], [false, false]);
  await play(page, moves, "finger");
  assert.equal(await page.innerText("#verdict"), "You win!");
  assert.equal(await page.innerText("#score"), `${score} points`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await page.fill("#name", "Mālie & co");
  await page.tap("#copy");
  await page.getByText("The link is copied.").waitFor();
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(hash, fixtures.links[0].fragment);
});

/** A daily game just before Black's first multiple jump, and that jump. */
function beforeMultipleJump() {
  const [date, moves] = [fixtures.lost.date, fixtures.lost.moves.split(" ")];
  const { history } = daily(date, moves);
  const turn = moves.findIndex((_, index) => history[2 * index].captures.length > 1);
  const game = daily(date, moves.slice(0, turn));
  return { game, stored: storing(date, game.record), jump: history[2 * turn] };
}

const styleOf = (page, name, property) =>
  page.$eval(cell(name), (at, wanted) => getComputedStyle(at, "::after")[wanted], property);

test("stones that can jump wear a ring, and a multiple jump's landing has its digit", async (t) => {
  const { game, stored, jump } = beforeMultipleJump();
  const page = await visit(t, { stored });
  const movable = new Set(game.legal.map(({ path }) => path[0]));
  assert.deepEqual(new Set(await cells(page, ".movable")), movable);
  assert.equal(await styleOf(page, jump.path[0], "borderTopColor"), "rgb(255, 207, 92)");

  await point(page, jump.path[0]);
  assert.equal(await styleOf(page, jump.path[1], "content"), '""');
  assert.equal(await styleOf(page, jump.path[2], "content"), '"2"');
  const label = await page.getAttribute(cell(jump.path[2]), "aria-label");
  assert.equal(label, `${jump.path[2]}, empty, land here to capture 2 stones`);

  await point(page, jump.captures[0]);
  assert.deepEqual(await cells(page, ".landing"), []);
  assert.equal(await shown(page), rowsOf(game));
});

test("a multiple jump goes hop by hop", async (t) => {
  const { stored, jump } = beforeMultipleJump();
  const page = await visit(t, { stored, reducedMotion: "no-preference" });
  await page.evaluate(() => {
    const animate = Element.prototype.animate;
    window.animated = [];
    Element.prototype.animate = function (...frames) {
      if (this.matches(".stone")) window.animated.push(this.parentElement.dataset.cell);
      return animate.apply(this, frames);
    };
  });
  await play(page, jump.name);
  const expected = jump.captures.flatMap((captured, hop) => [jump.path[hop], captured]);
  assert.deepEqual(
    (await page.evaluate(() => window.animated)).slice(0, expected.length),
    expected,
  );
});

test("the opening stones pulse, unless motion is reduced", async (t) => {
  const page = await visit(t);
  assert.deepEqual(await cells(page, ".removable"), ["a6", "c4", "d3", "f1"]);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.equal(await styleOf(page, "c4", "animationName"), "halo");
});

test("leaving in the middle of a jump loses neither game", async (t) => {
  const { game, stored, jump } = beforeMultipleJump();
  const page = await visit(t, { stored, reducedMotion: "no-preference" });
  for (const name of jump.name.split("-")) await point(page, name);
  await press(page, "#medium");
  assert.doesNotMatch(await shown(page), /\./);
  await page.clock.setFixedTime(`${game.date}T12:00:00Z`);
  await press(page, "#daily");
  const next = respond({ ask: "play", record: game.record, move: jump.name });
  assert.equal(await shown(page), rowsOf(next));
});

test("a hint can be played, and undo takes back the move with its reply", async (t) => {
  const page = await visit(t);
  await play(page, "c4");
  const before = await shown(page);
  await press(page, "#hint");
  const [, move] = (await page.innerText("#status")).match(/^Hint: (.*)\.$/);
  assert.deepEqual(await cells(page, ".hinted"), [move.split("-")[1]]);
  await play(page, move);
  assert.notEqual(await shown(page), before);
  await press(page, "#undo");
  assert.equal(await shown(page), before);
});

test("a new game asks before it replaces one that is under way", async (t) => {
  const page = await visit(t);
  await play(page, "c4");
  await page.click("#restart");
  await press(page, "#stay");
  assert.match(await shown(page), /\./);
  await page.click("#restart");
  await press(page, "#abandon");
  assert.doesNotMatch(await shown(page), /\./);
});

test("the page says so when its WebAssembly does not load, and can try again", async (t) => {
  const prepare = (page) =>
    page.context().route("**/konane.wasm", (route) => route.fulfill({ body: "" }), { times: 1 });
  const page = await visit(t, { prepare });
  assert.match(await page.innerText("#notice"), /could not be loaded/);
  assert.ok(page.errors.splice(0).length > 0);
  await press(page, "#easy");
  assert.equal((await cells(page, ".removable")).length, 4);
});
