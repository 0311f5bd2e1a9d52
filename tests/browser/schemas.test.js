// Run by tests/e2e/reports/browser.rs, in a folder that holds cases.json.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const Ajv = require("ajv");

const cases = JSON.parse(fs.readFileSync("cases.json", "utf8"));

for (const kind of ["config", "mutant", "accepted", "profile", "forms", "report"]) {
  test(kind, () => {
    const fits = new Ajv({ validateFormats: false }).compile(require(`../../reports/schemas/${kind}.json`));
    const own = cases.filter((entry) => entry[0] === kind);
    for (const [, path, content] of own) {
      assert.ok(fits(content), `${path}: ${JSON.stringify(fits.errors)}`);
    }
    const mistake = kind === "report" ? { summary: {} } : { misspelt: true };
    assert.ok(!fits({ ...own[0][2], ...mistake }));
  });
}
