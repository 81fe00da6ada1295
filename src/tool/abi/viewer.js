// Shows one class or function at a time, with a column for each target. The address says which:
// "#class=NAME", with "&method=SIGNATURE" to mark a method, or "#function=NAME".
const main = element("main", {});
const nav = element("nav", {});

function link(place, text) {
  return element("a", { href: "#" + new URLSearchParams(place) }, text);
}

const linkToRecord = record => link({ class: record.name }, record.name);

function linkToFunction(target, method) {
  const owner = target.records[method.record].name;
  return link({ class: owner, method: method.signature }, `${owner}::${method.signature}`);
}

function linkLine(label, links) {
  return links.length > 0 && element("p", {}, element("span", { class: "faint" }, label + " "),
    links.map((each, index) => [index > 0 && ", ", each]));
}

// The JSON leads from a class to its bases and from a method to those it overrides. This adds the
// ways back.
function addReverseLinks(target) {
  for (const record of target.records) record.derived = [];
  for (const record of target.records)
    for (const base of record.bases) target.records[base.record].derived.push(record);
  for (const method of target.functions) method.overriders = [];
  for (const method of target.functions)
    for (const id of method.overrides) target.functions[id].overriders.push(method);
}

function travelText({ passing, pieces }) {
  const places = pieces.map(piece => piece.location + (piece.copy ? " and " + piece.copy : ""));
  return (passing === "address" ? "address in " : "") + (places.join(", ") || "nothing");
}

function drawEntryPoint(target, { variant, symbol, call, thisOffset }) {
  const values = call ? [...call.arguments, call.result] : [];
  return [
    element("p", { class: "faint" }, element("code", {}, variant && variant + ": ", symbol)),
    element("table", {}, values.filter(value => target.types[value.type].kind !== "void").map(value =>
      element("tr", {},
        element("td", {}, value.name || (value.role === "result" ? "result" : "")),
        element("td", {}, value.spelling),
        element("td", {}, travelText(value), value.role === "this" && thisOffset > 0 && ` (+${thisOffset})`)))),
  ];
}

function drawFunction(target, func, isCurrent) {
  const linksTo = methods => methods.map(method => linkToFunction(target, method));
  return element("div", { class: isCurrent ? "function current" : "function" },
    element("code", {}, element("strong", {}, func.signature)),
    func.slot && element("span", { class: "faint" }, `  ${func.pure ? "pure " : ""}virtual, slot ${func.slot.index}`),
    linkLine("Overrides", linksTo(func.overrides.map(id => target.functions[id]))),
    linkLine("Overridden by", linksTo(func.overriders)),
    func.entryPoints.map(entry => drawEntryPoint(target, entry)));
}

function drawRecord(target, name, signature) {
  const record = target.records.find(each => each.name === name);
  if (!record) return null;
  const padding = record.layout.reduce((sum, span) => sum + (span.kind === "padding" ? span.bitSize : 0), 0);
  const baseLink = base => [linkToRecord(target.records[base.record]), ` at ${base.offset}`];
  return [
    element("p", {}, `Size ${record.size}, alignment ${record.alignment}, padding ${offsetText(padding)}`),
    linkLine("Bases", record.bases.filter(base => !base.virtual).map(baseLink)),
    linkLine("Virtual bases", record.virtualBases.map(baseLink)),
    linkLine("Derived", record.derived.map(linkToRecord)),
    drawDiagram(target, record),
    record.methods.length > 0 && element("h3", {}, "Methods"),
    record.methods.map(id => target.functions[id])
      .map(method => drawFunction(target, method, method.signature === signature)),
  ];
}

function drawOverloads(target, name) {
  const overloads = target.functions.filter(each => each.name === name);
  return overloads.length > 0 ? overloads.map(each => drawFunction(target, each, false)) : null;
}

function show() {
  const address = location.hash || nav.querySelector("a")?.hash || "#";
  const place = new URLSearchParams(address.slice(1));
  const name = place.get("class") ?? place.get("function");
  if (name === null) return main.replaceChildren("There is no class or function to show.");
  const draw = target =>
    place.has("class") ? drawRecord(target, name, place.get("method")) : drawOverloads(target, name);
  main.replaceChildren(element("h1", {}, name), element("div", { class: "targets" }, data.targets.map(target =>
    element("section", { class: "target" }, element("h2", {}, target.target),
      draw(target) ?? element("p", { class: "faint" }, "This target does not have it.")))));
  for (const item of nav.querySelectorAll("a")) item.ariaCurrent = item.textContent === name ? "page" : null;
  redrawArrows();
  const current = main.querySelector(".current");
  if (current) current.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
}

function redrawArrows() {
  main.querySelectorAll(".diagram").forEach(drawArrows);
}

function drawNavigation() {
  const section = (title, key, itemsOf) => {
    const names = new Set(data.targets.flatMap(itemsOf).map(each => each.name));
    return names.size > 0 && [element("h2", {}, title), [...names].map(name => link({ [key]: name }, name))];
  };
  const standsAlone = (target, func, id) => {
    const owner = target.records[func.record];
    return func.selected && !(owner?.selected && owner.methods.includes(id));
  };
  const filter = element("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
  filter.addEventListener("input", () => {
    for (const item of nav.querySelectorAll("a"))
      item.hidden = !item.textContent.toLowerCase().includes(filter.value.toLowerCase());
  });
  nav.append(element("div", {}, element("strong", {}, document.title), filter,
    section("Classes", "class", target => target.records.filter(record => record.selected)),
    section("Functions", "function", target => target.functions.filter((func, id) => standsAlone(target, func, id)))));
}

data.targets.forEach(addReverseLinks);
drawNavigation();
document.body.append(nav, main);
addEventListener("hashchange", show);
addEventListener("resize", redrawArrows);
show();
