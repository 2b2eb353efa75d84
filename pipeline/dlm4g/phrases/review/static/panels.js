// What a check found is shown in three panels: the faults, the rows and the columns.

import { goTo, insert } from "./editor.js";
import { byId, colourOf, counted, element } from "./elements.js";

const drawn = new Map();

// A list is drawn again only if it has changed, so that it keeps the keyboard's focus.
function fill(id, items, draw) {
  const content = JSON.stringify(items);
  if (drawn.get(id) !== content) byId(id).replaceChildren(...items.map(draw));
  drawn.set(id, content);
}

function fault({ line, level, message }) {
  const place = element("span", "place", line ? `Line ${line}` : "File");
  const button = element("button", level, place, " ", element("span", "", element("b", "", level), " ", message));
  button.addEventListener("click", () => goTo(line || 1));
  return element("li", "", button);
}

export function showFaults({ faults, checked, count }) {
  const errors = faults.filter(({ level }) => level === "error").length;
  const warnings = faults.length - errors;
  const found = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")].filter(Boolean);
  byId("verdict").textContent = found.join(", ") || "No faults";
  byId("verdict").className = faults.length ? "" : "clean";
  const share = checked < count ? `${checked.toLocaleString("en")} of ` : "";
  byId("checked").textContent = `Checked on ${share}${counted(count, "row")}`;
  byId("every-row").hidden = checked === count;
  fill("faults", faults, fault);
}

function piece({ text, column, cell }) {
  if (!column) return text;
  const mark = element("mark", `value ${colourOf(column)}`, text);
  mark.title = `{${column}}: ${cell}`;
  return mark;
}

function row({ name, cells, empty, texts }) {
  const paragraphs = texts.map((pieces) => element("p", "text", ...pieces.map(piece)));
  const data = cells.map(([column, values]) => element("span", "", element("i", "", column), " ", values.join(", ")));
  if (empty.length) data.push(element("span", "empty", `empty: ${empty.join(", ")}`));
  const item = element("li", "", ...paragraphs, element("p", "cells", ...data));
  item.ariaLabel = name;
  return item;
}

// While the file cannot be read, the last texts stay, dimmed.
export function showRows({ rows, count, draft }) {
  byId("rows").classList.toggle("stale", !rows.length);
  const note = draft ? "The model's, until you edit" : `${rows.length} of ${counted(count, "row")}`;
  byId("rows-note").textContent = rows.length ? note : "Not current: see the errors";
  if (rows.length) fill("rows", rows, row);
}

function inserting(slot) {
  const button = element("button", `value ${colourOf(slot)}`, slot);
  button.ariaLabel = `Insert ${slot}`;
  button.addEventListener("click", () => insert(slot));
  return button;
}

function column({ slot, type, filled, range, values, more, skipped, doubt }, count) {
  const facts = [type === "boolean" ? "yes or no" : type, range?.join(" to ")];
  if (filled < count) facts.push(`${(count - filled).toLocaleString("en")} empty`);
  if (skipped) facts.push("skipped");
  const chips = values.map(([value, times]) => element("span", "", value, times > 1 && element("i", "", ` ×${times}`)));
  return element(
    "li",
    skipped ? "skipped" : "",
    element("p", "about", inserting(slot), element("span", "aside", facts.filter(Boolean).join(" · "))),
    element("p", "values", ...chips, more && "…"),
    doubt && element("p", "doubt", element("b", "", "Doubt:"), " ", doubt),
  );
}

function subject(name) {
  const about = element("span", "aside", name ? `${name} · names each row` : "the subject");
  return element("li", "", element("p", "about", inserting("{s}"), about));
}

export function showColumns(view) {
  const draw = (item, index) => (index ? column(item, view.count) : subject(item));
  fill("columns", [view.subject, ...view.columns], draw);
}
