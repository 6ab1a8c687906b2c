import assert from "node:assert/strict";
import { test } from "node:test";

import { daily, read, respond, TODAY, visit } from "./support.js";

test("the page's worker plays the daily vectors", async (t) => {
  const lines = String(read("../../../tests/data/daily-v1.tsv")).trimEnd().split("\n");
  const vectors = lines.slice(1).map((line) => line.split("\t"));
  assert.ok(vectors.length > 0);
  const page = await visit(t);
  const played = await page.evaluate(async (vectors) => {
    const { ask } = await import("./engine.js");
    const replay = async ([date, both]) => {
      const blacks = both.split(" ").filter((_, ply) => ply % 2 === 0);
      const { history, positions, tally } = await ask("verify", { date, moves: blacks.join(" ") });
      return [date, history.map(({ name }) => name).join(" "), positions.at(-1), `${tally.score}`];
    };
    return Promise.all(vectors.map(replay));
  }, vectors);
  assert.deepEqual(played, vectors);
});

test("the daily game has no hint and no undo, and its record cannot change a reply", () => {
  const { record, history } = daily(TODAY, ["d5"]);
  for (const ask of ["hint", "undo"])
    assert.equal(respond({ ask, record }).refusal.cause, "illegal");
  const other = history[1].name === "c5" ? "e5" : "c5";
  const { refusal } = respond({ ask: "open", record: record.replace(history[1].name, other) });
  assert.deepEqual([refusal.cause, refusal.ply], ["illegal", 2]);
});

test("a record with White to move opens with the reply, and undo stops at the start", () => {
  const record = '[Konane "1"]\n[Size "6x6"]\n[Level "easy"]\n[Seed "18446744073709551615"]\n1. c4';
  let game = respond({ ask: "open", record });
  assert.equal(game.history.length, 2);
  for (let times = 0; times < 2; times++) game = respond({ ask: "undo", record: game.record });
  assert.deepEqual([game.history.length, game.legal.length], [0, 4]);
});

test("a malformed request is refused", () => {
  for (const request of [null, {}, { ask: "?" }, { ask: "level", level: "easy", seed: "-1" }]) {
    assert.equal(respond(request).refusal.cause, "unreadable");
  }
});
