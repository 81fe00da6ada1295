// Draws an object's bytes and its tables. `target` is one member of the JSON's "targets".
const ROW_BITS = 64;
const POINTER_NAMES = { vtable: "vptr", vftable: "vfptr", vbtable: "vbptr" };

const signed = number => (number < 0 ? "" : "+") + number;
const offsetText = bits => Math.floor(bits / 8) + (bits % 8 ? ":" + (bits % 8) : "");

// A class keeps its colour on every target.
function hueOf(name) {
  let hue = 0;
  for (const letter of name) hue = (hue * 31 + letter.codePointAt(0) * 47) % 360;
  return hue;
}

function spanLabels(target, record, span) {
  if (span.kind === "padding") return ["padding", ""];
  const owner = target.records[span.record];
  if (span.kind === "vtordisp") return ["vtordisp", owner.name];
  if (span.kind === "table pointer") return [POINTER_NAMES[record.tables[span.table].kind], owner.name];
  const field = owner.fields[span.field];
  return [field.name, field.spelling + (owner === record ? "" : " in " + owner.name)];
}

// Rows are eight bytes. A run of rows in which nothing starts or ends is drawn as one.
function rowStarts(spans) {
  const rows = new Set();
  for (const { bitOffset, bitSize } of spans) {
    const first = Math.floor(bitOffset / ROW_BITS);
    const last = Math.floor((bitOffset + bitSize - 1) / ROW_BITS);
    rows.add(first).add(Math.min(first + 1, last)).add(last);
  }
  return [...rows].sort((a, b) => a - b).map(row => row * ROW_BITS);
}

function drawCell(target, record, span, rowStart, isElided) {
  const from = Math.max(span.bitOffset, rowStart) - rowStart;
  const to = Math.min(span.bitOffset + span.bitSize, rowStart + ROW_BITS) - rowStart;
  const [name, detail] = spanLabels(target, record, span);
  const hue = span.kind === "padding" ? 0 : hueOf(target.records[span.record].name);
  const cell = element("div", {
    class: "cell " + span.kind.replace(" ", "-"),
    style: `grid-column: ${from + 1} / ${to + 1}; --hue: ${hue}`,
    title: `${name} ${detail}\noffset ${offsetText(span.bitOffset)}, size ${offsetText(span.bitSize)}`,
  });
  if (span.bitOffset >= rowStart)
    cell.append(element("div", {}, name), element("div", { class: "faint" }, detail));
  else if (isElided) cell.append("⋮");
  if (span.kind === "table pointer") cell.dataset.table = span.table;
  return cell;
}

function drawBytes(target, record) {
  const spans = record.layout.filter(span => span.bitSize > 0);
  const starts = rowStarts(spans);
  let open = [];
  let next = 0;
  return element("div", { class: "bytes" }, starts.map((start, index) => {
    open = open.filter(span => span.bitOffset + span.bitSize > start);
    while (next < spans.length && spans[next].bitOffset < start + ROW_BITS) open.push(spans[next++]);
    const isElided = starts[index + 1] > start + ROW_BITS;
    return element("div", { class: "row" },
      element("span", { class: "faint" }, start / 8),
      element("div", { class: "cells" }, open.map(span => drawCell(target, record, span, start, isElided))));
  }));
}

function thunkText({ thisAdjustment: self, returnAdjustment: result }) {
  return [
    self?.vcallOffsetOffset && `vcall offset at ${self.vcallOffsetOffset}`,
    self?.vtordispOffset && `vtordisp at ${self.vtordispOffset}`,
    self?.vbtableOffset && `vbtable entry at ${self.vbtableOffset}`,
    self?.fixed && `this ${signed(self.fixed)}`,
    (result?.vbaseOffsetOffset || result?.vbtableIndex) && "result to a virtual base",
    result?.fixed && `result ${signed(result.fixed)}`,
  ].filter(Boolean).join(", ");
}

function drawEntry(target, entry) {
  if (entry.function === undefined)
    return element("span", { class: "faint" }, entry.kind, "value" in entry && " " + entry.value);
  const method = target.functions[entry.function];
  const thunk = thunkText(entry);
  return [
    linkToFunction(target, method),
    entry.kind !== "method" && " " + entry.kind.split(" ")[0],
    method.pure && " = 0",
    thunk && element("div", { class: "thunk" }, "thunk: " + thunk),
  ];
}

function drawTable(target, table) {
  return element("table", {},
    element("caption", { title: table.symbol }, `${table.kind} for ${target.records[table.record].name}`),
    table.entries.map((entry, index) => element("tr", { title: entry.symbol ?? "" },
      element("td", {}, index - table.addressPoint), element("td", {}, drawEntry(target, entry)))));
}

function drawDiagram(target, record) {
  const diagram = element("div", { class: "diagram" }, drawBytes(target, record),
    element("div", { class: "tables" }, record.tables.map(table => drawTable(target, table))),
    document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  diagram.addressPoints = record.tables.map(table => table.addressPoint);
  return diagram;
}

// Joins each pointer to the entry that it points to. The diagram must be in the document.
function drawArrows(diagram) {
  const canvas = diagram.querySelector("svg");
  const origin = diagram.getBoundingClientRect();
  const tables = diagram.querySelectorAll("table");
  const path = (name, steps) => {
    const made = document.createElementNS(canvas.namespaceURI, "path");
    made.setAttribute("class", name);
    made.setAttribute("d", steps);
    return made;
  };
  canvas.replaceChildren(...[...diagram.querySelectorAll("[data-table]")].flatMap(pointer => {
    const { rows } = tables[pointer.dataset.table];
    const slot = diagram.addressPoints[pointer.dataset.table];
    const from = pointer.getBoundingClientRect();
    // A table with no methods is pointed to at its end.
    const to = (rows[slot] ?? rows[slot - 1]).getBoundingClientRect();
    const [x1, y1] = [from.right - origin.left, from.top + from.height / 2 - origin.top];
    const [x2, y2] = [to.left - origin.left, (rows[slot] ? to.top + 9 : to.bottom) - origin.top];
    const middle = (x1 + x2) / 2;
    return [path("arrow", `M${x1} ${y1} C${middle + 8} ${y1} ${middle - 16} ${y2} ${x2 - 7} ${y2}`),
      path("arrow-head", `M${x2} ${y2} l-8 -4 v8 z`)];
  }));
}
