// Elements are built from strings as text and never as HTML, so a cell cannot become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// A column has one colour, in the editor, in the texts and in the list.
const HUES = 8;
let hues = new Map();

// What the spellings of a name share, less a condition or a note. It decides only colours.
const key = (name) => name.split(/[=[]/)[0].toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function colourColumns(names) {
  hues = new Map(names.map((name, index) => [key(name), `hue${index % HUES}`]));
  for (const name of ["s", "he", "his", "him"]) hues.set(name, "subject");
}

export const colourOf = (name) => hues.get(key(name)) ?? "unknown";
