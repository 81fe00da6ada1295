// Draws a file's text, with a link for each name.
const linesInBlock = 250;
const lineHeight = 18;
// A longer file is drawn block by block as it scrolls into view, where the browser's own search
// cannot see it all.
const mostLinesAtOnce = 5000;

const textOf = line => line.map(part => (typeof part === "string" ? part : part[0])).join("");

const keywords = `alignas alignof asm auto bool break case catch char class co_await co_return co_yield concept
  const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast else enum
  explicit extern false final float for friend goto if inline int long mutable namespace new nil noexcept nullptr
  operator override private protected public register reinterpret_cast requires restrict return self short signed
  sizeof static static_assert static_cast struct super switch template this thread_local throw true try typedef
  typeid typename union unsigned using virtual void volatile while`.split(/\s+/);
const tokenPattern = new RegExp([
  /(?<comment>\/\/(?:\\\n|[^\n])*|\/\*[^]*?(?:\*\/|$))/.source,
  /(?<literal>R"(?<fence>[^(\s]{0,16})\([^]*?(?:\)\k<fence>"|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'|\b\d[\w.']*)/.source,
  `(?<keyword>[#@][a-z]+\\b|\\b(?:${keywords.join("|")})\\b)`,
].join("|"), "g");

// For each line, the [start, end, class] of its comments, literals and keywords.
function findColours(lines) {
  const texts = lines.map(textOf);
  const colours = lines.map(() => []);
  let line = 0, lineStart = 0;
  for (const match of texts.join("\n").matchAll(tokenPattern)) {
    const kind = ["comment", "literal", "keyword"].find(each => match.groups[each]);
    for (const end = match.index + match[0].length; ; lineStart += texts[line++].length + 1) {
      const lineEnd = lineStart + texts[line].length;
      if (match.index < lineEnd) colours[line].push([match.index - lineStart, end - lineStart, kind]);
      if (end <= lineEnd) break;
    }
  }
  return colours;
}

// A name leads to its one definition. A definition, or a name with several or none, opens the panel.
function drawName([text, flags, symbols, file, line], here) {
  const place = file === undefined ? { ...here, symbol: symbols.join() } : { file: data.files[file].path, line };
  return link(place, { class: [flags & 1 && "definition", flags & 2 && "unreferenced"].filter(Boolean).join(" ") }, text);
}

function drawLine(parts, colours, here) {
  let start = 0, next = 0;
  const drawn = parts.map(part => {
    if (typeof part !== "string") {
      start += part[0].length;
      return drawName(part, here);
    }
    const runs = [];
    let done = 0;
    for (; next < colours.length && colours[next][0] < start + part.length; ++next) {
      const [from, to, kind] = colours[next];
      if (to <= start) continue;
      const first = Math.max(from - start, 0);
      runs.push(part.slice(done, first), element("span", { class: kind }, part.slice(first, done = to - start)));
      if (done > part.length) break;
    }
    start += part.length;
    return [runs, part.slice(done)];
  });
  return element("div", { class: "line", id: `line-${here.line}` },
    link(here, { class: "number", "data-number": here.line, "aria-label": `Line ${here.line}` }), drawn);
}

async function drawListing(file) {
  const { path, changed } = data.files[file];
  const lines = await load(`file-${file}`);
  const colours = findColours(lines);
  const watcher = new IntersectionObserver(
    entries => entries.forEach(entry => entry.isIntersecting && entry.target.fill()), { root: main, rootMargin: "100%" });
  const blocks = [];
  for (let first = 0; first < lines.length; first += linesInBlock) {
    const some = lines.slice(first, first + linesInBlock);
    const block = element("div", { class: "block", style: `height: ${some.length * lineHeight}px` });
    block.fill = () => block.firstChild || block.append(...some.map((parts, index) =>
      drawLine(parts, colours[first + index], { file: path, line: first + index + 1 })));
    if (lines.length <= mostLinesAtOnce) block.fill();
    else watcher.observe(block);
    blocks.push(block);
  }
  return element("div", { class: "listing", style: `--line: ${lineHeight}px; --digits: ${String(lines.length).length}` },
    element("h1", {}, path, changed && element("span", { class: "alarm" }, "  (changed since it was recorded)")), blocks);
}

// It scrolls only if the line is out of view.
function markLine(number, isNewFile) {
  main.querySelector(".marked")?.classList.remove("marked");
  if (isNewFile) main.scrollTo(0, 0);
  main.querySelectorAll(".block")[Math.floor(((number || 1) - 1) / linesInBlock)]?.fill();
  const line = document.getElementById(`line-${number}`);
  if (!line) return;
  line.classList.add("marked");
  const view = main.getBoundingClientRect();
  const top = line.getBoundingClientRect().top - view.top;
  if (top < 2 * lineHeight || top > view.height - 2 * lineHeight) main.scrollTop += top - view.height / 3;
}
