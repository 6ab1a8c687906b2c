// Serves dist/, opens it in Chromium, and plays as a person does.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

import { instantiate } from "../page/wasm.js";
import { serve } from "../tools/serve.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const TODAY = "2027-01-01";

export const read = (path) => readFileSync(new URL(path, import.meta.url));
export const fixtures = JSON.parse(read("fixtures/version-1.json"));

/** The page's WebAssembly, without the page. */
export const respond = await instantiate(read("../dist/konane.wasm"));

let browser, site;

before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install chromium, or set CHROMIUM to its path");
  site = await serve(0);
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  site?.server.close();
});

/** A new person's first visit. Any error in the page fails the test. */
export async function visit(t, { fragment = "", stored = {}, prepare, ...options } = {}) {
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const context = await browser.newContext({
    baseURL: site.address,
    locale: "en-GB",
    reducedMotion: "reduce",
    viewport: { width: 900, height: 600 },
    storageState: { cookies: [], origins: [{ origin: site.address.slice(0, -1), localStorage }] },
    ...options,
  });
  context.setDefaultTimeout(60_000);
  await context.clock.setFixedTime(`${TODAY}T01:00:00Z`);
  const page = await context.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(String(error)));
  page.on("console", (line) => line.type() === "error" && page.errors.push(line.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(page.errors, []);
  });
  await prepare?.(page);
  await page.goto(fragment);
  await settled(page);
  return page;
}

export async function settled(page) {
  await page.waitForFunction(() => document.querySelector("#board[aria-busy=false]"));
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

export async function press(page, selector) {
  await page.click(selector);
  await settled(page);
}

export const cell = (name) => `[data-cell=${name}]`;

/** The names of the cells that match a selector. */
export function cells(page, selector) {
  return page.evaluate(
    (wanted) => [...document.querySelectorAll(wanted)].map((found) => found.dataset.cell),
    selector,
  );
}

/** Clicks or taps the middle of a cell. */
export async function point(page, name, device = "mouse") {
  const { x, y } = await page.evaluate((wanted) => {
    const box = document.querySelector(wanted).getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }, cell(name));
  await (device === "mouse" ? page.mouse.click(x, y) : page.touchscreen.tap(x, y));
}

/** Plays Black's moves, which are separated by spaces. */
export async function play(page, moves, device) {
  for (const move of moves.split(" ")) {
    for (const name of move.split("-")) await point(page, name, device);
    await settled(page);
  }
}

/** Plays to the end, knowing only what the board lights up. */
export async function playOut(page) {
  for (let lit; (lit = await cells(page, ".removable, .movable")).length > 0;) {
    await point(page, lit[0]);
    const landing = (await cells(page, ".landing")).at(-1);
    if (landing) await point(page, landing);
    await settled(page);
  }
}

/** The stones on the screen, as the rows of a position. */
export function shown(page) {
  return page.evaluate(() => {
    const mark = (at) => ({ black: "x", white: "o" })[at.querySelector(".stone")?.dataset.player];
    const row = ({ children }) => [...children].map((at) => mark(at) ?? ".").join("");
    return [...document.querySelectorAll("[role=row]")].map(row).join("/");
  });
}

export const rowsOf = (game) => game.positions.at(-1).split(" ")[0];

export function storedItem(page, key) {
  return page.evaluate((name) => localStorage.getItem(name), `konane.1.${key}`);
}

/** What is in storage when this game was the last on the board. */
export function storing(title, record) {
  return { "konane.1.current": title, [`konane.1.game.${title}`]: record };
}

/** The daily game after some of Black's moves. */
export function daily(date, moves) {
  const next = ({ record }, move) => respond({ ask: "play", record, move });
  return moves.reduce(next, respond({ ask: "daily", date }));
}
