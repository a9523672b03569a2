// Draws one type: its findings and its panels, each with a byte map and a table of the same parts.
"use strict";
/* global page, sheetOf, partsOf, element, byId, counted, drawByteMap, signsOf */
/* exported drawSheet, drawFinding */

const MOST_PARTS = 2000;

/**
 * The panel's parts, each open struct followed by its own.
 * @param {Panel} panel
 * @param {Set<string>} toggled The structs that the reader has opened or closed.
 */
function partsToShow(panel, toggled) {
  /** @type {Shown[]} */
  const shown = [];
  /** @type {(map: number, outer: Shown | null) => void} */
  const add = (map, outer) => {
    for (const [i, part] of partsOf(map).entries()) {
      if (shown.length > MOST_PARTS) return;
      const path = outer ? `${outer.path}.${i}` : `${i}`;
      const depth = outer ? outer.depth + 1 : 0;
      const isField = part.type !== "";
      const each = Object.assign(part, {
        path,
        depth,
        offset: part.offset + (outer ? outer.offset : 0),
        label: outer && isField ? `${outer.label}.${part.name}` : part.name,
        isOpen: part.inside >= 0 && toggled.has(path) !== depth < page.depth,
        marks: outer || !isField ? [] : panel.marks.filter((mark) => mark[0] === part.name),
      });
      shown.push(each);
      if (each.isOpen) add(part.inside, each);
    }
  };
  add(Number(panel.map), null);
  return shown;
}

/** @param {Shown} part */
function drawTableRow(part) {
  const name = element("td", "what");
  name.style.paddingLeft = `${0.4 + part.depth}em`;
  if (part.inside >= 0) {
    const button = element("button", "", `${part.isOpen ? "▾" : "▸"} ${part.name}`);
    button.setAttribute("aria-expanded", `${part.isOpen}`);
    name.append(button);
  } else {
    name.append(part.name);
  }
  if (part.type) name.append(" ", element("span", "type", part.type));
  const notes = element("td", "note", part.note);
  for (const mark of part.marks) notes.append(element("div", "", ...signsOf({ ...part, marks: [mark] }), mark[1]));
  const row = element(
    "tr",
    part.look,
    element("td", "", `${part.offset}`),
    element("td", "", `${part.size}`),
    name,
    notes,
  );
  row.dataset.path = part.path;
  return row;
}

/**
 * @param {Shown} part
 * @param {Element} cell
 */
function showTip(part, cell) {
  const lines = [`offset ${part.offset}, ${counted(part.size, "byte")}`];
  if (part.alignment === 0) lines.push("placed by its FieldOffset");
  else if (part.alignment)
    lines.push(part.alignment > 1 ? `aligned to a multiple of ${part.alignment}` : "needs no alignment");
  if (part.look === "reference") lines.push("a reference, which the collector follows");
  lines.push(part.note, ...part.marks.map((mark) => mark[1]));
  const tip = byId("tip");
  tip.replaceChildren(element("b", "", `${part.type} ${part.label}`), ...lines.map((line) => element("div", "", line)));
  tip.hidden = false;
  const box = cell.getBoundingClientRect();
  const fitsBelow = box.bottom + tip.offsetHeight + 12 < window.innerHeight;
  tip.style.left = `${Math.max(0, Math.min(box.left, window.innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${fitsBelow ? box.bottom + 6 : box.top - tip.offsetHeight - 6}px`;
}

/** @param {Panel} panel */
function drawPictures(panel) {
  const map = element("div", "");
  const table = element("tbody", "");
  const head = element("tr", "", ...["offset", "size", "field", ""].map((text) => element("th", "", text)));
  const both = element("div", "", map, element("table", "", element("thead", "", head), table));
  /** @type {Set<string>} */
  const toggled = new Set();
  /** @type {Map<string | undefined, Shown>} */
  let parts = new Map();

  const draw = () => {
    const shown = partsToShow(panel, toggled);
    parts = new Map(shown.map((part) => [part.path, part]));
    map.replaceChildren(drawByteMap(shown));
    if (shown.length > MOST_PARTS)
      map.append(element("p", "remark", `Only the first ${counted(MOST_PARTS, "part")} are shown.`));
    table.replaceChildren(...shown.map(drawTableRow));
  };
  /** @param {Event} event */
  const targetOf = (event) =>
    /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-path]"));
  const stopPointing = () => {
    byId("tip").hidden = true;
    for (const node of both.querySelectorAll(".pointed")) node.classList.remove("pointed");
  };
  /** @param {Event} event */
  const point = (event) => {
    stopPointing();
    const target = targetOf(event);
    const part = target && parts.get(target.dataset.path);
    if (!target || !part) return;
    for (const node of both.querySelectorAll(`[data-path="${part.path}"], [data-path^="${part.path}."]`))
      node.classList.add("pointed");
    if (target.matches(".cell")) showTip(part, target);
  };
  /** @param {Event} event */
  const toggle = (event) => {
    const target = targetOf(event);
    const part = target && parts.get(target.dataset.path);
    if (!part || part.inside < 0) return;
    event.preventDefault();
    if (!toggled.delete(part.path)) toggled.add(part.path);
    draw();
    /** @type {HTMLElement} */ (table.querySelector(`[data-path="${part.path}"] button`)).focus({
      preventScroll: true,
    });
  };
  for (const name of ["mouseover", "focusin"]) both.addEventListener(name, point);
  for (const name of ["mouseleave", "focusout"]) both.addEventListener(name, stopPointing);
  both.addEventListener("click", toggle);
  map.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") toggle(event);
  });
  draw();
  return both;
}

/** @param {Panel} panel */
function drawPanel(panel) {
  const title = element("h3", "", panel.title, " ", element("span", "", panel.platforms || ""));
  const body = element("div", "");
  if (panel.error) body.append(element("p", "failure", panel.error));
  if (panel.map !== undefined) body.append(drawPictures(panel));
  for (const remark of panel.remarks || []) body.append(element("p", "remark", remark));
  return element("section", "panel", element("div", "", title, element("p", "summary", panel.summary || "")), body);
}

/** @param {Finding} finding */
function drawFinding(finding) {
  const node = element(
    "div",
    `notice ${finding.severity}`,
    element("b", "", `${finding.severity} ${finding.code}`),
    " ",
    finding.message,
  );
  const where = [finding.place, finding.platforms].filter(Boolean).join(" · ");
  if (where) node.append(element("div", "place", where));
  if (finding.fix) node.append(element("div", "", element("b", "", "Fix: "), finding.fix));
  return node;
}

/** @param {Entry} entry */
function drawSheet(entry) {
  const sheet = sheetOf(entry);
  const link = element("a", "", entry.name);
  link.href = `#${encodeURIComponent(entry.name)}`;
  const facts = element(
    "p",
    "facts",
    ...entry.tags.map((tag) => element("span", "tag", tag)),
    element("span", "place", sheet.place || ""),
  );
  const node = element("article", "", element("h2", "", element("span", "kind", entry.kind), " ", link), facts);
  node.id = `sheet-${entry.number}`;
  node.tabIndex = -1;
  for (const finding of sheet.findings || []) node.append(drawFinding(finding));
  for (const advice of sheet.advice || []) node.append(element("div", "notice", advice));
  for (const strip of sheet.strips) node.append(element("div", "strip", ...strip.map(drawPanel)));
  return node;
}
