// Filters the list of mutants. Only a page of it is shown at a time, which keeps thousands quick.

const PAGE = 100;

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const more = /** @type {HTMLElement} */ (document.getElementById("more"));
const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#list > details")]);

/** @type {string[]} Each row's text, from the first search on. */
const texts = [];
let limit = PAGE;

/**
 * @param {HTMLInputElement} field
 * @returns {(row: HTMLElement, index: number) => boolean}
 */
function testOf({ name, value }) {
  if (name === "search") {
    const words = value.toLowerCase().split(/\s+/);
    return (row, index) => words.every((word) => (texts[index] ??= row.textContent.toLowerCase()).includes(word));
  }
  if (name === "standing") {
    return (row) => (row.dataset.standing ?? "").split(" ").includes(value);
  }
  return (row) => row.dataset[name] === value;
}

/**
 * @param {number} most
 * @returns {HTMLElement[]} The rows that match, shown or not.
 */
function show(most) {
  const used = fields.filter((field) => field.value);
  const tests = used.map(testOf);
  const matching = rows.filter((row, index) => tests.every((test) => test(row, index)));
  const visible = new Set(matching.slice(0, most));
  rows.forEach((row) => row.toggleAttribute("hidden", !visible.has(row)));
  const unseen = used.filter((field) => field.hidden);
  const scope = unseen.map(({ name, value }) => (name === "group" ? " with one cause" : ` ${name} ${value}`));
  shown.textContent = `${matching.length} of ${rows.length} match${scope.join("")}`;
  more.hidden = matching.length <= most;
  limit = most;
  return matching;
}

/** @param {DOMStringMap} values */
function filterBy(values) {
  fields.forEach((field) => (field.value = values[field.name] ?? ""));
  const matching = show(PAGE);
  if (matching.length === 1) {
    matching[0].setAttribute("open", "");
  }
}

form.addEventListener("input", () => show(PAGE));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", () => filterBy({}));
more.addEventListener("click", () => {
  const next = limit;
  show(limit + PAGE)[next].querySelector("summary")?.focus();
});
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a[href='#mutants']");
  if (link instanceof HTMLElement) {
    filterBy(link.dataset);
  }
});
// A browser may fill the form in again on reload.
window.addEventListener("pageshow", () => show(limit));
