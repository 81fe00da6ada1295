// Draws the findings, and each file that they name with notes under the lines.

const place = (site) => `${site.file.split(/[\\/]/).pop()}:${site.line}`;
const times = (count) => (count === 1 ? "once" : `${count} times`);

function note(role, finding, index) {
  const link = (to) => element("a", { href: `#${to}-${index}` }, `${to} at ${place(finding[to])}`);
  const body =
    role === "lost"
      ? [element("b", {}, finding.cause), ` (column ${finding.lost.column}); `, link("seen")]
      : [element("b", {}, finding.title), "; ", link("lost")];
  const stack = role === "seen" && finding.stack.length > 0;
  return element(
    "div",
    { id: `${role}-${index}`, class: `note ${role}` },
    body,
    element("div", {}, finding.value),
    stack && element("pre", { class: "faint" }, finding.stack.join("\n")),
  );
}

// For each file, the notes of each line.
const notes = new Map(Object.keys(data.files).map((path) => [path, new Map()]));
data.findings.forEach((finding, index) => {
  for (const role of ["lost", "seen"]) {
    const { file, line, source } = finding[role];
    const lines = notes.get(file);
    if (!lines.has(line)) lines.set(line, { role, source, items: [] });
    if (role === "lost") lines.get(line).role = role;
    lines.get(line).items.push(note(role, finding, index));
  }
});

function row(number, text, annotation) {
  return element(
    "tr",
    { class: annotation?.role ?? "" },
    element("td", { class: "number" }, String(number)),
    element("td", {}, element("div", { class: "code" }, text), annotation?.items),
  );
}

// A file that is gone, or has changed since the run, is shown by the lines in the report.
function listing(path, annotations) {
  const lines = data.files[path].split(/\r?\n/);
  const isCurrent = [...annotations].every(
    ([number, { source }]) => source && lines[number - 1]?.replaceAll("\t", " ").startsWith(source),
  );
  const rows = isCurrent
    ? lines.map((text, index) => row(index + 1, text, annotations.get(index + 1)))
    : [...annotations].sort(([a], [b]) => a - b).map(([number, at]) => row(number, at.source, at));
  return element(
    "section",
    {},
    element("h2", {}, path),
    !isCurrent && element("p", { class: "faint" }, "This file is missing, or has changed since the run."),
    element("table", {}, rows),
  );
}

const entry = (finding, index) =>
  element(
    "li",
    {},
    element("a", { href: `#lost-${index}` }, place(finding.lost)),
    element("div", {}, `${finding.title}, ${times(finding.count)}`),
    element("div", { class: "faint" }, finding.cause),
  );

document.body.append(
  element(
    "nav",
    {},
    element("h1", {}, "Numerical findings"),
    element("p", { class: "faint" }, data.findings.length > 0 ? "Worst first. Exact values are estimates." : "None."),
    element("ol", {}, data.findings.map(entry)),
  ),
  element("main", {}, [...notes].map(([path, annotations]) => listing(path, annotations))),
);
