import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import {
  cell,
  cells,
  daily,
  fixtures,
  play,
  press,
  reload,
  settled,
  storing,
  TODAY,
  visit,
} from "./support.js";

const focused = (page) => page.evaluate(() => document.activeElement.dataset.cell);

test("a whole game is played by keyboard, and a screen reader hears it", async (t) => {
  const page = await visit(t);
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
  };
  await page.focus("#daily");
  await type("Tab", "ArrowLeft", "ArrowUp");
  assert.equal(await focused(page), "a6");
  await type("End", "ArrowRight", "ArrowDown");
  assert.equal(await focused(page), "f5");
  await type("Home", "ArrowDown", "ArrowRight", "ArrowRight", "Tab");
  assert.equal(await focused(page), undefined);
  await type("Shift+Tab", "Enter");
  assert.match(
    await page.textContent("#news"),
    /^Black removed c4\. White removed \w\d\. Your turn/,
  );

  await type("PageDown", "Space");
  assert.match(await page.textContent("#news"), /c4, land here to capture 1 stone\./);
  await type("Escape");
  assert.deepEqual(await cells(page, ".landing"), []);

  for (let presses = 0; !(await page.isVisible("#result")); presses++) {
    assert.ok(presses < 300);
    const wanted = await cells(
      page,
      (await cells(page, ".chosen")).length ? ".landing" : ".movable",
    );
    await type(wanted.includes(await focused(page)) ? "Enter" : "PageUp");
  }
  assert.match(await page.textContent("#news"), /has no jump left\. You (win!|lose) – \d+ points/);
});

test("the page follows a French browser, and remembers a change of language", async (t) => {
  const page = await visit(t, { locale: "fr-CA" });
  assert.equal(await page.getAttribute("html", "lang"), "fr");
  assert.equal(
    await page.getAttribute(cell("a6"), "aria-label"),
    "a6, pierre noire, peut être retirée",
  );
  const texts = await page.locator("[data-text]").allTextContents();
  assert.ok(texts.every(Boolean));
  await press(page, "#daily");
  assert.equal(await page.innerText("#title"), "1er janvier 2027");
  await play(page, "d5");
  assert.match(await page.textContent("#news"), /^Noir a retiré d5\. Blanc a retiré/);

  await press(page, "#language");
  await reload(page);
  assert.equal(await page.getAttribute("html", "lang"), "en");
  const english = await page.locator("[data-text]").allTextContents();
  assert.deepEqual(
    english.filter((text) => texts.includes(text)),
    [],
  );
});

test("axe finds no fault in a finished game or in its replay", async (t) => {
  const { record } = daily(TODAY, fixtures.won.moves.split(" "));
  for (const options of [{ stored: storing(TODAY, record) }, fixtures.links[0]]) {
    const page = await visit(t, { stored: options.stored, fragment: options.fragment });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations.map(({ help, nodes }) => `${help}: ${nodes[0].html}`),
      [],
    );
  }
});
