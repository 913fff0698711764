// Building elements. Strings only ever become text nodes or attribute values, never markup.

const byId = (id) => document.getElementById(id);
const COLOURS = ["#c2410c", "#1d64c8", "#15803d", "#9333b8", "#a16207", "#0e7c86", "#be185d", "#4d5b9e"];
const colourOf = (row) => ({ "--colour": COLOURS[row % COLOURS.length] });
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const say = (message) => (byId("status").textContent = message);

function filled(node, { style = {}, ...attributes }, children) {
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== null && child !== false));
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A select over [value, label] pairs, whose values need not be strings. */
function choice(pairs, current, onChoose, attributes = {}) {
  const options = pairs.map(([value, label]) => html("option", { selected: value === current }, label));
  return html("select", { ...attributes, onchange: (event) => onChoose(pairs[event.target.selectedIndex][0]) }, options);
}
