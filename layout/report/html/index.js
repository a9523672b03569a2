// The index, and the run of sheets beside it. Both are drawn a few at a time, so that even a large page opens at once.
"use strict";
/* global page, entries, element, byId, counted, drawSheet, drawFinding */

const ROWS_AT_ONCE = 200;
const SHEETS_AT_ONCE = 12;
const MOST_SHEETS_PRINTED = 300;

const search = /** @type {HTMLInputElement} */ (byId("search"));
const sorting = /** @type {HTMLSelectElement} */ (byId("sort"));

/** @type {Record<string, (a: Entry, b: Entry) => number>} */
const ORDERS = {
  given: () => 0,
  name: (a, b) => Number(a.key > b.key) - Number(a.key < b.key),
  size: (a, b) => b.size - a.size,
  wasted: (a, b) => b.wasted - a.wasted,
};

/** The entries that pass the search and the filters, and the range of them whose sheets are drawn. */
let listed = entries;
let firstSheet = 0;
let endOfSheets = 0;

/**
 * @param {string} id
 * @param {number} left
 * @param {string} noun
 */
function offerMore(id, left, noun) {
  byId(id).hidden = left <= 0;
  byId(id).textContent = `${counted(left, noun)}…`;
}

function addRows() {
  const index = byId("index");
  for (const entry of listed.slice(index.childElementCount, index.childElementCount + ROWS_AT_ONCE)) {
    // The namespace gives way first when the name does not fit.
    const cut = entry.name.split(/[<( ]/)[0].lastIndexOf(".") + 1;
    const name = element(
      "span",
      "title",
      element("span", "space", entry.name.slice(0, cut)),
      element("span", "", entry.name.slice(cut)),
    );
    const link = element(
      "a",
      "",
      name,
      element("span", "", entry.sizeText),
      element("span", "", entry.wasted ? entry.wasted.toLocaleString("en-US") : ""),
    );
    link.href = `#${encodeURIComponent(entry.name)}`;
    link.title = entry.name;
    index.append(element("li", "", link));
  }
  offerMore("more-index", listed.length - index.childElementCount, "more type");
}

/** @param {number} count */
function addSheets(count) {
  for (const entry of listed.slice(endOfSheets, endOfSheets + count)) byId("sheets").append(drawSheet(entry));
  endOfSheets = Math.min(endOfSheets + count, listed.length);
  offerMore("earlier", firstSheet, "earlier type");
  offerMore("later", listed.length - endOfSheets, "more type");
}

/** @param {number} first */
function drawSheetsFrom(first) {
  firstSheet = endOfSheets = Math.max(first, 0);
  byId("sheets").replaceChildren();
  addSheets(SHEETS_AT_ONCE);
}

function checkedFilters() {
  return [...byId("filters").querySelectorAll("input")].filter((box) => box.checked);
}

function refresh() {
  const words = search.value.toLowerCase().split(/\s+/);
  const tags = checkedFilters().map((box) => box.value);
  listed = entries
    .filter((entry) => words.every((word) => entry.key.includes(word)) && tags.every((tag) => entry.tags.includes(tag)))
    .sort(ORDERS[sorting.value]);
  const all = counted(entries.length, "type");
  byId("count").textContent =
    listed.length < entries.length ? `${listed.length.toLocaleString("en-US")} of ${all}` : all;
  byId("index").replaceChildren();
  addRows();
  drawSheetsFrom(0);
}

/** @param {string} hash */
function goTo(hash) {
  const wanted = new URLSearchParams(`name=${hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("name");
  const entry = entries.find((each) => each.name === wanted);
  if (!entry) return;
  if (!listed.includes(entry)) {
    search.value = "";
    for (const box of checkedFilters()) box.checked = false;
    refresh();
  }
  const place = listed.indexOf(entry);
  if (place < firstSheet || place >= endOfSheets) drawSheetsFrom(place);
  byId(`sheet-${entry.number}`).scrollIntoView();
  byId(`sheet-${entry.number}`).focus({ preventScroll: true });
}

function drawFilters() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const tag of entries.flatMap((entry) => entry.tags)) counts.set(tag, (counts.get(tag) || 0) + 1);
  for (const tag of [...counts.keys()].sort()) {
    const box = Object.assign(element("input", ""), { type: "checkbox", value: tag });
    byId("filters").append(
      element("label", "", box, tag, element("span", "", Number(counts.get(tag)).toLocaleString("en-US"))),
    );
  }
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const focused = /** @type {HTMLElement} */ (event.target);
  const row = focused.closest("#index li");
  /** @type {Element | null} */
  let next = null;
  if (event.key === "Escape") byId("tip").hidden = true;
  if (event.key === "/" && focused !== search) next = search;
  if (event.key === "ArrowDown" && focused === search) next = byId("index").querySelector("a");
  if (event.key === "ArrowDown" && row) next = (row.nextElementSibling || row).firstElementChild;
  if (event.key === "ArrowUp" && row)
    next = row.previousElementSibling ? row.previousElementSibling.firstElementChild : search;
  if (event.key === "Enter" && focused === search && listed.length > 0) goTo(`#${encodeURIComponent(listed[0].name)}`);
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

function drawPageFindings() {
  const findings = page.findings || [];
  for (const finding of findings.slice(0, ROWS_AT_ONCE)) byId("findings").append(drawFinding(finding));
  if (findings.length <= ROWS_AT_ONCE) return;
  const more = element("button", "", `${counted(findings.length - ROWS_AT_ONCE, "more finding")}…`);
  more.addEventListener("click", () => {
    more.remove();
    for (const finding of findings.slice(ROWS_AT_ONCE)) byId("findings").append(drawFinding(finding));
  });
  byId("findings").append(more);
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
setTheme(prefersDark.matches);
byId("summary").textContent = page.summary || "";
for (const note of page.notes || []) byId("notes").append(element("p", "", note));
drawPageFindings();
drawFilters();
refresh();
goTo(location.hash);

search.addEventListener("input", refresh);
for (const control of [sorting, byId("filters")]) control.addEventListener("change", refresh);
byId("more-index").addEventListener("click", addRows);
byId("later").addEventListener("click", () => addSheets(SHEETS_AT_ONCE));
byId("earlier").addEventListener("click", () => drawSheetsFrom(firstSheet - SHEETS_AT_ONCE));
byId("theme").addEventListener("click", () => setTheme(document.documentElement.dataset.theme !== "dark"));
byId("skip").addEventListener("click", () => /** @type {HTMLElement} */ (document.querySelector("main")).focus());
// A link to the type that the address already names changes nothing, and so raises no event.
byId("index").addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (link && link.hash === location.hash) goTo(link.hash);
});
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
document.addEventListener("keydown", handleKey);
window.addEventListener("hashchange", () => goTo(location.hash));
window.addEventListener("wheel", () => (byId("tip").hidden = true));
window.addEventListener("beforeprint", () => {
  drawSheetsFrom(listed.length > MOST_SHEETS_PRINTED ? firstSheet : 0);
  addSheets(MOST_SHEETS_PRINTED - SHEETS_AT_ONCE);
});
