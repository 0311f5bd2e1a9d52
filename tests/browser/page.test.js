// Run by tests/e2e/reports/browser.rs, in a folder that holds the reports sample/, markup/ and large/.
const assert = require("node:assert/strict");
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const axe = require("axe-core");
const MarkdownIt = require("markdown-it");
const { chromium } = require("playwright-core");

const PHONE = { width: 375, height: 740 };
const read = (path) => fs.readFileSync(path, "utf8");
const sample = JSON.parse(read("sample/report.json"));

let browser;
before(async () => {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, timeout: 0 });
});
after(() => browser.close());

async function withPage(name, options, use) {
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(120_000);
  const url = pathToFileURL(`${name}/index.html`).href;
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.url() === url || problems.push(request.url()));
  await page.goto(url);
  await use(page);
  assert.deepEqual(problems, []);
  await page.close();
}

const listed = (page) => page.locator("#list > details:not([hidden]) > summary b").allTextContents();
const idsOf = (is) => sample.mutants.filter(is).map((mutant) => mutant.id).sort();
const openAll = (page) => page.$$eval("details", (all) => all.forEach((one) => (one.open = true)));
const fitsWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

test("a phone's first screen names the worst rule and what to do", () =>
  withPage("sample", { viewport: PHONE }, async (page) => {
    assert.equal(await page.textContent("h1"), "4 of 4 rules can’t be trusted");
    assert.match(await page.innerText(".rules li"), /^open\s+web-is-a-leaf[^]*Even the ordinary violation/);
    const advice = await page.locator(".advice").first().boundingBox();
    assert.ok(advice.y + advice.height < PHONE.height);
    await openAll(page);
    assert.ok(await fitsWidth(page));
  }));

test("it is accessible in light and in dark", () =>
  withPage("sample", {}, async (page) => {
    await page.fill("[name=search]", "stub");
    await openAll(page);
    await page.evaluate(axe.source);
    const backgrounds = new Set();
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
      const { violations } = await page.evaluate(() => axe.run({ runOnly: ["wcag2a", "wcag2aa"], preload: false }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
    }
    assert.equal(backgrounds.size, 2);
  }));

test("every count and cell leads to as many mutants as it says", () =>
  withPage("sample", {}, async (page) => {
    const follow = (links) =>
      links.map((link) => {
        link.click();
        const rows = [...document.querySelectorAll("#list > details:not([hidden])")];
        return [link.textContent, rows.map((row) => row.dataset.verdict)];
      });
    const counts = await page.$$eval(".counts a", follow);
    assert.ok(counts.length >= 6);
    for (const [text, verdicts] of counts) {
      assert.equal(verdicts.length, parseInt(text), text);
    }
    const cells = await page.$$eval(".heat a", follow);
    assert.ok(cells.length >= 20);
    for (const [text, verdicts] of cells) {
      const count = (...wanted) => verdicts.filter((verdict) => wanted.includes(verdict)).length;
      assert.equal(text.replace("?", "0/0"), `${count("caught")}/${count("caught", "missed", "wrong-test")}`);
    }
  }));

test("it is searched, filtered and opened by keyboard", () =>
  withPage("sample", {}, async (page) => {
    await page.press("nav a[href='#mutants']", "Enter");
    await page.keyboard.press("Tab");
    await page.keyboard.type("IMPORT_MODULE no-cycles");
    assert.deepEqual(await listed(page), idsOf((mutant) => mutant.form === "cycle-import-module"));
    await page.press("[type=reset]", "Enter");
    await page.selectOption("[name=rule]", "no-cycles");
    await page.selectOption("[name=verdict]", "caught");
    const ids = await listed(page);
    assert.deepEqual(ids, idsOf((mutant) => mutant.rule === "no-cycles" && mutant.verdict === "caught"));

    await page.focus("[type=reset]");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    const text = await page.innerText("#list > details[open]");
    const { id, diff, caught_by, evidence } = sample.mutants.find((mutant) => mutant.id === ids[0]);
    for (const part of [diff.split("\n")[3], caught_by[0], evidence[0].quote, `archmutant run --mutant ${id}`]) {
      assert.ok(text.includes(part), part);
    }
  }));

test("5,000 mutants are shown a page at a time, and all are searched", () =>
  withPage("large", {}, async (page) => {
    assert.equal((await listed(page)).length, 100);
    await page.click("#more");
    assert.equal((await listed(page)).length, 200);
    await page.fill("[name=search]", "number-4999-of-many");
    assert.equal(await page.textContent("#shown"), "1 of 5000 match");
    assert.equal((await listed(page)).length, 1);
  }));

test("without scripts, every mutant is shown", () =>
  withPage("sample", { javaScriptEnabled: false }, async (page) => {
    assert.ok(await page.locator("#list > details").last().isVisible());
    assert.ok(!(await page.isVisible("#filters")));
  }));

test("markup in a report stays text in every view", () =>
  withPage("markup", { viewport: PHONE }, async (page) => {
    const markup = "<img src=x onerror=alert(1)> ]]> [a](b) **c** |";
    assert.equal(await page.locator("img, body script").count(), 1);
    assert.ok((await page.textContent(".rules li")).includes(markup));
    assert.ok(await fitsWidth(page));

    const parse = (text, type, selectors) =>
      page.evaluate(
        ([text, type, selectors]) => {
          const parsed = new DOMParser().parseFromString(text, type);
          return selectors.map((selector) => [...parsed.querySelectorAll(selector)].map((node) => node.textContent));
        },
        [text, type, selectors],
      );
    const summary = new MarkdownIt({ html: true }).render(read("markup/summary.md"));
    const [foreign, strong, rules] = await parse(summary, "text/html", ["img, a, h1", "strong", "td:first-child"]);
    assert.deepEqual(foreign, []);
    assert.ok(!strong.includes("c"));
    assert.equal(rules.filter((rule) => rule.includes(markup)).length, sample.rules.length);
    assert.doesNotMatch(summary.replace(/<code[^]*?<\/code>/g, ""), /@d|www\.e/);

    const [errors, failures] = await parse(read("markup/junit.xml"), "text/xml", ["parsererror", "failure"]);
    assert.deepEqual(errors, []);
    assert.ok(failures[0].includes(markup));
    assert.ok(JSON.parse(read("markup/report.sarif")).runs[0].results[0].message.text.includes("\\[a\\](b)"));
  }));
