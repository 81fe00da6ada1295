// Draws the panel: what is known of some symbols, or the lines that hold some text.
const rowsAtOnce = 200;
const symbolLists = {
  definitions: "Definitions", declarations: "Declarations", derived: "Derived classes",
  overrides: "Overrides", references: "References",
};

async function loadSymbol(number) {
  const symbol = (await load(`symbols-${Math.floor(number / data.symbolsInPiece)}`))[number % data.symbolsInPiece];
  if (!symbol) throw new Error(`There is no symbol ${number}.`);
  return symbol;
}

async function homeOf(numbers) {
  const symbol = await loadSymbol(parseInt(numbers));
  const [file, line] = (symbol.definitions ?? symbol.declarations ?? symbol.references)[0];
  return { file: data.files[file].path, line };
}

// Following a row keeps the panel, which `asked` describes.
async function drawRows(rows, asked) {
  const some = rows.slice(0, rowsAtOnce);
  const files = await Promise.all(some.map(([file]) => load(`file-${file}`)));
  const drawn = some.map(([file, line, inFunction, writes], index) => [
    file !== some[index - 1]?.[0] && element("h4", {}, data.files[file].path),
    link({ file: data.files[file].path, line, ...asked }, { class: "row" },
      element("span", { class: "faint" }, String(line)),
      element("span", {}, element("code", {}, textOf(files[index][line - 1] ?? []).trim().slice(0, 300)),
        writes === 1 && element("span", { class: "alarm" }, " write"),
        inFunction && element("span", { class: "faint" }, ` in ${inFunction}`))),
  ]);
  const more = element("button", {}, `${rows.length - some.length} more`);
  more.onclick = async () => more.replaceWith(await drawRows(rows.slice(rowsAtOnce), asked));
  return element("div", {}, drawn, rows.length > some.length && more);
}

async function drawSection(id, title, rows, asked) {
  return element("section", { class: id }, element("h3", {}, `${title} (${rows.length})`), await drawRows(rows, asked));
}

async function drawSymbol(number, asked) {
  const symbol = await loadSymbol(number);
  const diagrams = (await load("diagrams")).filter(([each]) => each === number);
  const [path, line, text] = !symbol.definitions && !symbol.declarations && symbol.origin || [];
  return [
    element("h2", {}, symbol.name),
    element("p", { class: "faint" }, symbol.kind.replaceAll("-", " "), symbol.unreferenced && ", unreferenced"),
    diagrams.map(([, page, name]) => element("p", {},
      element("a", { class: "diagram", href: `${data.folder}/${page}${addressOf({ class: name })}` }, `ABI diagram of ${name}`))),
    path && element("section", { class: "origin" },
      element("h3", {}, "Outside the project"), element("h4", {}, `${path}:${line}`), element("code", {}, text)),
    await Promise.all(Object.entries(symbolLists).map(([key, title]) =>
      symbol[key] && drawSection(key, title, symbol[key], asked))),
  ];
}

async function drawTextSearch(text) {
  const files = await Promise.all(data.files.map((_, file) => load(`file-${file}`)));
  const rows = files.flatMap((lines, file) =>
    lines.flatMap((line, index) => (textOf(line).includes(text) ? [[file, index + 1]] : [])));
  return [element("h2", {}, text), await drawSection("lines", "Lines", rows, { text })];
}

async function drawPanel({ symbol, text }) {
  const close = element("button", { class: "close", "aria-label": "Close" }, "×");
  close.onclick = () => location.assign(addressOf({ file: shown.file, line: shown.line ?? "" }));
  const content = symbol
    ? await Promise.all(symbol.split(",").map(number => drawSymbol(Number(number), { symbol })))
    : text && await drawTextSearch(text);
  return element("div", {}, close, content);
}
