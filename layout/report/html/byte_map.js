// Draws parts to scale, eight bytes to a line. Lines in which nothing starts or ends are folded into one.
"use strict";
/* global page, element, counted */
/* exported drawByteMap, signsOf */

/**
 * @typedef {Part & {path: string, label: string, depth: number, isOpen: boolean, marks: Mark[]}} Shown
 * @typedef {{offset: number, size: number, lanes: number, node: HTMLElement, fillers: HTMLElement[]}} Line
 */

const LINE_BYTES = 8;
const MOST_CELLS = 20000;

/** @param {number} offset */
function startOfLine(offset) {
  return Math.floor(offset / LINE_BYTES) * LINE_BYTES;
}

/**
 * @param {Shown[]} parts
 * @returns {Line[]}
 */
function emptyLinesFor(parts) {
  const starts = new Set(parts.flatMap((part) => [startOfLine(part.offset), startOfLine(part.offset + part.size - 1)]));
  /** @type {Line[]} */
  const lines = [];
  /** @type {(offset: number, size: number) => void} */
  const add = (offset, size) => {
    const isFolded = size > LINE_BYTES;
    const node = element(
      "div",
      isFolded ? "line folded" : "line",
      element("span", "offset", isFolded ? "⋮" : `${offset}`),
    );
    if (lines.length > 0 && (offset - lines[0].offset) % page.cacheLine === 0) node.classList.add("cache");
    lines.push({ offset, size, lanes: 1, node, fillers: [] });
  };
  for (const start of [...starts].sort((a, b) => a - b)) {
    const end = lines.length > 0 ? lines[lines.length - 1].offset + LINE_BYTES : start;
    if (end < start) add(end, start - end);
    add(start, LINE_BYTES);
  }
  return lines;
}

/** @param {Shown} part */
function signsOf(part) {
  const signs = [];
  if (part.marks.some((mark) => mark[2])) signs.push(element("b", "sign finding", "!"));
  if (part.marks.some((mark) => !mark[2])) signs.push(element("b", "sign", "≠"));
  return signs;
}

/**
 * @param {HTMLElement} cell
 * @param {Shown} part
 * @param {number} width In bytes.
 */
function writeLabel(cell, part, width) {
  const fieldName = width > 2 ? part.label : part.name;
  const name = part.look === "padding" ? `pad ${part.size.toLocaleString("en-US")}` : fieldName;
  cell.replaceChildren(element("span", "name", (part.inside >= 0 ? "▸ " : "") + name), ...signsOf(part));
  if (part.type) cell.append(element("span", "type", part.type));
  cell.tabIndex = 0;
  cell.setAttribute("role", part.inside >= 0 ? "button" : "img");
  cell.setAttribute("aria-label", `${part.label}, ${counted(part.size, "byte")} at offset ${part.offset}`);
}

/**
 * @param {Shown} part
 * @param {Line[]} lines Those that it touches.
 * @param {number} lane -1 if it overlaps nothing.
 */
function drawPart(part, lines, lane) {
  const end = part.offset + part.size;
  let widest = { width: 0, cell: /** @type {HTMLElement | null} */ (null) };
  for (const line of lines) {
    const column = Math.max(part.offset - line.offset, 0);
    const width = Math.min(end - line.offset, LINE_BYTES) - column;
    const cell = element("div", `cell ${part.look}`);
    cell.dataset.path = part.path;
    cell.style.gridColumn = `${column + 2} / span ${width}`;
    if (lane < 0) line.fillers.push(cell);
    else cell.style.gridRow = `${lane + 1}`;
    line.lanes = Math.max(line.lanes, lane + 1);
    if (part.marks.length > 0) cell.classList.add("marked");
    if (part.depth > 0) cell.classList.add("inner");
    const isFolded = line.size > LINE_BYTES;
    cell.append(element("span", "type", isFolded ? counted(line.size, "more byte") : `(${part.name})`));
    if (!isFolded && width > widest.width) widest = { width, cell };
    line.node.append(cell);
  }
  if (widest.cell) writeLabel(widest.cell, part, widest.width);
}

/** @param {Shown[]} shown Open structs are left out, since their parts take their place. */
function drawByteMap(shown) {
  const parts = shown.filter((part) => !part.isOpen && part.size > 0).sort((a, b) => a.offset - b.offset);
  const lines = emptyLinesFor(parts);
  const numbers = new Map(lines.map((line, number) => [line.offset, number]));
  const ruler = element("div", "line ruler", element("span", "offset"));
  for (let column = 0; column < LINE_BYTES; ++column) ruler.append(element("span", "", `+${column}`));
  const map = element("div", "map", ruler);

  /** @type {number[]} */
  const laneEnds = [];
  let cells = 0;
  for (const [i, part] of parts.entries()) {
    const end = part.offset + part.size;
    const overlaps =
      laneEnds.some((laneEnd) => laneEnd > part.offset) || (i + 1 < parts.length && parts[i + 1].offset < end);
    const free = laneEnds.findIndex((laneEnd) => laneEnd <= part.offset);
    const lane = free < 0 ? laneEnds.length : free;
    laneEnds[lane] = end;
    const touched = lines.slice(numbers.get(startOfLine(part.offset)), Number(numbers.get(startOfLine(end - 1))) + 1);
    if ((cells += touched.length) > MOST_CELLS) return element("p", "remark", "Too many overlapping fields to draw.");
    drawPart(part, touched, overlaps ? lane : -1);
  }
  for (const line of lines) {
    for (const cell of line.fillers) cell.style.gridRow = `1 / span ${line.lanes}`;
    map.append(line.node);
  }
  return map;
}
