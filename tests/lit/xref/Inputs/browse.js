// Walks through the browser of Inputs/shapes as a reader would, and reports what is seen.
const seen = [];
const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(node => node.textContent).join(", ");
const until = async isSo => {
  while (!isSo()) await new Promise(resolve => setTimeout(resolve, 1));
};
const settled = () => until(() => document.body.dataset.shows === location.hash);
const click = anchor => (anchor.click(), settled());
const follow = (selector, text) => click(all(selector).find(each => each.textContent === text));
const open = path => follow("nav a.file", path);
const marked = () => document.querySelector(".marked");
const here = () => `${texts("main h1")}:${marked().id.slice(5)}`;
const inView = () => {
  const { top } = marked().getBoundingClientRect();
  return `${marked().id.slice(5)} ${top > 0 && top < innerHeight ? "in view" : "hidden"}`;
};
const followRows = async section => {
  const places = [];
  for (const row of all(`aside .${section} .row`)) {
    await click(row);
    places.push(here() + (row.textContent.match(/ in \S+$/)?.[0] ?? ""));
  }
  return places.join(", ");
};
const type = async text => {
  const input = document.querySelector("nav input");
  input.value = text;
  input.dispatchEvent(new Event("input"));
  await until(() => (text ? texts("#in-text").includes(text) : !texts("#in-text")));
};

await settled();
seen.push("files: " + texts("nav a.file"));
await open("main.cpp");
seen.push("string: " + texts("#line-11").trim());
await follow("#line-11 a", "total");
seen.push("local: " + here());
await follow("#line-9 a", "weight");
seen.push("reference: " + here());
await follow("#line-6 a", "SQUARE");
seen.push("macro: " + here());
seen.push("comment: " + texts("#line-1 .comment"));
seen.push("dimmed: " + all("main a").filter(each => getComputedStyle(each).opacity < 1).map(each => each.textContent));
await follow("#line-21 a", "area");
seen.push("declaration: " + here());
await follow("#line-5 a", "area");
for (const section of ["declarations", "overrides", "references"])
  seen.push(`its ${section}: ` + await followRows(section));
await follow("#line-13 a", "Shape");
seen.push("derived: " + await followRows("derived"));
seen.push("diagram: " + document.querySelector("aside .diagram").getAttribute("href"));
await follow("#line-32 a", "platform");
seen.push("several definitions: " + await followRows("definitions"));
await open("main.cpp");
await follow("#line-11 a", "printf");
seen.push("system header: " + texts("aside .origin h4"));

await type("WEIGH");
seen.push("names: " + texts("nav a.name"));
await click(all("nav a.name")[0]);
seen.push("name: " + here());
await type("<script>");
await click(all("#in-text")[0]);
seen.push("text: " + await followRows("lines"));

await type("far");
await follow("nav a.name", "far");
await followRows("references");
const atEnd = inView();
await follow("#line-9002 a", "far");
seen.push(`long file: ${atEnd}, then ${inView()}`);
const left = new Promise(resolve => addEventListener("hashchange", resolve, { once: true }));
history.back();
await left;
await settled();
seen.push("back: " + inView());
seen.push(`title: ${document.title}, elements from the source: ${all("img, :is(nav, main, aside) script").length}`);
return seen.join("\n");
