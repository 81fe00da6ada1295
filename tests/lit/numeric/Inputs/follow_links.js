// Follows each finding from the list to the line that lost the digits, and on to where it was seen.
const follow = (link) => {
  link.click();
  return document.querySelector(":target");
};
const lineOf = (note) => note.closest("tr").querySelector(".code").textContent.trim();
return [...document.querySelectorAll("nav a")]
  .map((link) => {
    const lost = follow(link);
    return [link.textContent, lineOf(lost), lineOf(follow(lost.querySelector("a")))].join(" => ");
  })
  .join("\n");
