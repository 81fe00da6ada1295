// Walks through the page of stream.h as a reader would, and reports what is seen.
const lines = [];
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const texts = nodes => nodes.map(node => node.textContent).join(" ");
const heading = () => texts(all("h1"));
const marked = () => document.querySelector(".current strong").textContent;
const follow = (selector, text) => new Promise(resolve => {
  addEventListener("hashchange", resolve, { once: true });
  all(selector).find(each => each.textContent === text).click();
});

lines.push("classes: " + texts(all("nav a")));
await follow("nav a", "Stream");
const [left, right] = all(".target").map(each => each.getBoundingClientRect());
lines.push("side by side: " + (left.top === right.top && left.right <= right.left));
for (const column of all(".target")) {
  const slots = all(".arrow-head", column).map(head => {
    const tip = head.getBoundingClientRect();
    return document.elementFromPoint(tip.right + 5, tip.top + tip.height / 2);
  });
  lines.push(`${texts(all("h2", column))}: ${slots.length} arrows, to slots ${texts(slots)}`);
}
const widthOf = name => all(".cell").find(cell => cell.firstChild?.textContent === name).offsetWidth;
lines.push(`column is ${Math.round(8 * widthOf("column") / widthOf("vptr"))} bytes wide`);

await follow(".target > p a", "Writer");
lines.push("base: " + heading());
await follow(".target > p a", "Stream");
lines.push("derived: " + heading());
await follow(".tables a", "Reader::read(char *, int)");
lines.push(`slot: ${heading()} ${marked()}`);
await follow(".tables a", "Device::close()");
await follow(".current a", "Stream::close()");
lines.push(`overrider: ${heading()} ${marked()}`);

const filter = document.querySelector("nav input");
filter.value = "STREAM";
filter.dispatchEvent(new Event("input"));
lines.push("filtered: " + texts(all("nav a").filter(each => each.offsetParent)));
return lines.join("\n");
