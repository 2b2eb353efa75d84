// The editor is a plain textarea, which lies over a coloured copy of its lines.

import { byId, colourOf, element } from "./elements.js";

export const area = byId("text");
const lines = byId("lines");
const SLOT = /(\{\{|\{[^{}:"]{1,200}\})/;
let painted = [];

function coloured(line) {
  if (line.trimStart().startsWith("#")) return [element("span", "comment", line)];
  const section = line.match(/^\w+:/)?.[0] ?? "";
  const parts = line.slice(section.length).split(SLOT).map((part, index) => {
    const isSlot = index % 2 === 1 && part !== "{{";
    return isSlot ? element("span", `value ${colourOf(part)}`, part) : part;
  });
  return [section && element("span", "section", section), ...parts];
}

// How many items two lists have in common at their start, and then at their end
function shared(one, other) {
  const most = Math.min(one.length, other.length);
  let start = 0;
  let end = 0;
  while (start < most && one[start] === other[start]) start++;
  while (start + end < most && one.at(-1 - end) === other.at(-1 - end)) end++;
  return [start, end];
}

// Only the lines that have changed are drawn again, so that typing in a long file is quick.
function paint() {
  const typed = area.value.split("\n");
  const [start, end] = shared(painted, typed);
  const fresh = document.createDocumentFragment();
  for (const line of typed.slice(start, typed.length - end)) fresh.append(element("div", "", ...coloured(line)));
  for (const old of [...lines.children].slice(start, painted.length - end)) old.remove();
  lines.insertBefore(fresh, lines.children[start] ?? null);
  painted = typed;
}

export function markLines(faults) {
  for (const slot of lines.querySelectorAll(".value")) slot.className = `value ${colourOf(slot.textContent)}`;
  for (const line of lines.children) line.className = "";
  for (const { line, level } of faults) lines.children[line - 1]?.classList.add(level);
}

export const currentLine = () => area.value.slice(0, area.selectionStart).split("\n").length;

export function goTo(line) {
  const upToIt = area.value.split("\n").slice(0, line);
  const start = upToIt.join("\n").length - upToIt.at(-1).trimStart().length;
  area.setSelectionRange(start, start);
  area.focus({ preventScroll: true });
  lines.children[upToIt.length - 1].scrollIntoView({ block: "center" });
}

// Only execCommand keeps an edit in the browser's history, so that Ctrl+Z undoes it.
export function insert(text) {
  area.focus({ preventScroll: true });
  document.execCommand("insertText", false, text);
}

export function changeTo(text) {
  const caret = area.selectionStart;
  area.value = text;
  area.setSelectionRange(caret, caret);
  area.dispatchEvent(new Event("input"));
}

area.addEventListener("input", paint);

// A new line keeps the indent of the last. Tab is left alone, to move on.
area.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const line = area.value.slice(0, area.selectionStart).split("\n").at(-1);
  insert(`\n${line.match(/^ */)[0]}`);
  lines.children[currentLine() - 1].scrollIntoView({ block: "nearest" });
});
