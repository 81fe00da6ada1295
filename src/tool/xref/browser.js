// The source browser: a search and the files on the left, a listing, and a panel of results. The
// address says what they show: "#file=PATH&line=N", with "&symbol=N,N" or "&text=WORD" for the panel.
//
// Each piece in data.folder is an array. Files and symbols go by their numbers.
//   file-N     lines, each of strings and of names: [text, flags, symbols, file?, line?]. The flags
//              are 1 for a definition and 2 if unreferenced. The place is that of its one definition.
//   symbols-N  {name, kind, unreferenced?, origin?: [path, line, text]}, and lists of
//              [file, line, function, writes]: definitions, declarations, references, derived, overrides
//   names      [name, full name, symbol, unreferenced]
//   diagrams   [symbol, page, the class's name there]
const pieces = new Map();
const arrivals = new Map();

function loaded(name, content) {
  arrivals.get(name)(content);
}

function load(name) {
  if (!pieces.has(name))
    pieces.set(name, new Promise((resolve, reject) => {
      arrivals.set(name, resolve);
      const script = element("script", { src: `${data.folder}/${name}.js`, charset: "utf-8" });
      script.onerror = () => reject(new Error(`${data.folder}/${name}.js is missing.`));
      document.head.append(script);
    }));
  return pieces.get(name);
}

const addressOf = place => "#" + new URLSearchParams(place);
const currentPlace = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const link = (place, attributes, ...children) => element("a", { href: addressOf(place), ...attributes }, children);

const main = element("main", {});
const aside = element("aside", { hidden: "" });
const search = element("input", { type: "search", placeholder: "Name, file or text", "aria-label": "Search" });
const found = element("div", { id: "found" });
const mostNamesShown = 200;

function drawFileList(wanted) {
  const folders = new Map();
  for (const { path } of data.files.filter(file => file.path.toLowerCase().includes(wanted))) {
    const cut = path.lastIndexOf("/") + 1;
    if (!folders.has(path.slice(0, cut))) folders.set(path.slice(0, cut), []);
    folders.get(path.slice(0, cut)).push(link({ file: path }, { title: path, class: "file" }, path.slice(cut)));
  }
  return [...folders.keys()].sort().map(folder => [element("h2", {}, folder || "Files"), folders.get(folder)]);
}

// The name itself comes first, then those that begin so, and then the shortest.
async function drawNameList(wanted) {
  const rank = ([name, full]) =>
    (name.toLowerCase() === wanted ? 0 : name.toLowerCase().startsWith(wanted) ? 1e6 : 2e6) + full.length;
  const holdsWanted = ([name, full]) => (/[: ]/.test(wanted) ? full : name).toLowerCase().includes(wanted);
  const names = (await load("names")).filter(holdsWanted).sort((a, b) => rank(a) - rank(b));
  return names.length > 0 && [
    element("h2", {}, names.length > mostNamesShown ? `Names (${mostNamesShown} of ${names.length})` : "Names"),
    names.slice(0, mostNamesShown).map(([, full, symbol, unreferenced]) =>
      link({ symbol }, { title: full, class: unreferenced ? "name unreferenced" : "name" }, full)),
  ];
}

async function drawFound() {
  const typed = search.value.trim();
  const wanted = typed.toLowerCase();
  const names = typed && await drawNameList(wanted);
  if (typed !== search.value.trim()) return;
  const inText = typed && link({ text: typed }, { id: "in-text" }, `Find “${typed}” in the text`);
  found.replaceChildren(element("div", {}, inText, names, drawFileList(wanted)));
}

let shown = {};

async function show() {
  const address = location.hash;
  const place = currentPlace();
  // A symbol alone is shown at its definition.
  if (place.symbol && !place.file) Object.assign(place, await homeOf(place.symbol));
  place.file ??= shown.file ?? data.files[0].path;
  const file = data.files.findIndex(each => each.path === place.file);
  const [listing, panel] = await Promise.all([
    place.file !== shown.file && (file < 0 ? `There is no file ${place.file}.` : drawListing(file)),
    (place.symbol !== shown.symbol || place.text !== shown.text) && drawPanel(place),
  ]);
  if (address !== location.hash) return;
  aside.hidden = !place.symbol && !place.text;
  if (panel) aside.replaceChildren(panel);
  if (listing) main.replaceChildren(listing);
  shown = place;
  markLine(Number(place.line), Boolean(listing));
  document.body.dataset.shows = address;
}

const showOrComplain = () => show().catch(error => {
  shown = {};
  main.replaceChildren(element("p", { class: "alarm" }, error.message));
});

document.body.append(element("nav", {}, element("strong", {}, document.title), search, found), main, aside);
search.addEventListener("input", drawFound);
search.addEventListener("keydown", event => {
  if (event.key === "Enter") (found.querySelector(".name, .file") ?? found.querySelector("a"))?.click();
});
addEventListener("hashchange", showOrComplain);
drawFound();
showOrComplain();
