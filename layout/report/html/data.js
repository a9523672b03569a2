// The data that html_page.cpp writes. Each block has one JSON value to a line, parsed when it is first needed.
"use strict";
/* exported page, entries, sheetOf, partsOf, element, byId, counted */

/**
 * @typedef {{severity: string, code: string, message: string, place?: string, platforms?: string,
 *   fix?: string}} Finding
 * @typedef {{cacheLine: number, depth: number, summary?: string, notes?: string[], findings?: Finding[]}} Page
 * @typedef {{name: string, kind: string, sizeText: string, size: number, wasted: number, tags: string[],
 *   number: number, key: string}} Entry
 * @typedef {[field: string, text: string, isFinding: boolean]} Mark
 * @typedef {{title: string, platforms?: string, summary?: string, error?: string, remarks?: string[], map?: number,
 *   marks: Mark[]}} Panel
 * @typedef {{place?: string, advice?: string[], findings?: Finding[], strips: Panel[][]}} Sheet
 * @typedef {{look: string, offset: number, size: number, type: string, name: string, note: string, inside: number,
 *   alignment?: number}} Part `inside` is the map of a nested struct, or -1. `alignment` is 0 under FieldOffset.
 */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The only way in which text gets into the page, so that it stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} id */
function linesOf(id) {
  return (byId(id).textContent || "").split("\n").slice(1, -1);
}

/** @type {Page} */
const page = JSON.parse(linesOf("page-data")[0]);

/** @type {Entry[]} */
const entries = linesOf("index-data").map((line, number) => {
  const entry = JSON.parse(line);
  return Object.assign(entry, { number, tags: entry.tags || [], key: entry.name.toLowerCase() });
});

const sheetLines = linesOf("sheet-data");
const mapLines = linesOf("map-data");

/**
 * @param {Entry} entry
 * @returns {Sheet}
 */
function sheetOf(entry) {
  return JSON.parse(sheetLines[entry.number]);
}

/**
 * @param {number} map
 * @returns {Part[]}
 */
function partsOf(map) {
  /** @type {[string, number, number, string, string, string, number, number?][]} */
  const rows = JSON.parse(mapLines[map]);
  return rows.map(([look, offset, size, type, name, note, inside, alignment]) => ({
    look,
    offset,
    size,
    type,
    name,
    note,
    inside,
    alignment,
  }));
}
