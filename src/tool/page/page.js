// What all of Tenon's pages start from.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

// Makes an element. Children may be nodes, text, arrays of those, or null and false for nothing.
// Text is never read as markup.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children.flat(Infinity))
    if (child !== null && child !== undefined && child !== false) made.append(child);
  return made;
}
