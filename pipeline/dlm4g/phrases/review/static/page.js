// The page opens the file, has it checked as it is typed, and saves it.

import { area, changeTo, currentLine, goTo, markLines } from "./editor.js";
import { byId, colourColumns } from "./elements.js";
import { showColumns, showFaults, showRows } from "./panels.js";

const PAUSE = 150; // milliseconds between the last key and a check
const CONFLICT = 409;
let file; // as it was opened or last saved; a draft has no version
let faults = [];
let timer;
let checks = Promise.resolve(); // each waits for the one before it, as does each use of the disk
let disk = Promise.resolve();

async function ask(method, path, body) {
  const options = { method, headers: { "Content-Type": "application/json" }, body: body && JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => {
    throw new Error("dlm4g review has stopped. Copy your text, or start it again on the same port");
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

// Say what has failed, until the same thing succeeds.
async function attempt(failure, action) {
  const banner = byId("failure");
  try {
    await action();
    if (banner.textContent.startsWith(failure)) banner.hidden = true;
  } catch (error) {
    banner.textContent = `${failure}: ${error.message}.`;
    banner.hidden = false;
  }
}

const isEdited = () => Boolean(file) && area.value !== file.text;

function showState() {
  const unedited = file.version ? "Saved" : "A draft, not yet saved";
  const state = isEdited() ? "Unsaved changes" : unedited;
  if (byId("state").textContent !== state) byId("state").textContent = state;
  document.title = `${isEdited() ? "• " : ""}${file.path} · dlm4g review`;
}

function check(everyRow = false) {
  const text = area.value;
  const run = async () => {
    if (text !== area.value) return; // a later check is on its way
    const view = await ask("POST", "check", { text, every_row: everyRow });
    colourColumns(view.columns.map(({ name }) => name));
    faults = view.faults;
    markLines(faults);
    showFaults(view);
    showRows(view);
    showColumns(view);
  };
  checks = checks.then(() => attempt("Not checked", run));
}

function withDisk(failure, action) {
  disk = disk.then(() => attempt(failure, action));
}

async function open() {
  take(await ask("GET", "file"));
  area.readOnly = byId("save").disabled = false;
  byId("input").textContent = file.input;
  byId("path").textContent = file.path;
  const section = file.text.split("\n").findIndex((line) => line.startsWith("text:")) + 1;
  goTo(section + 1);
}

async function save() {
  const text = area.value;
  try {
    const { version } = await ask("PUT", "file", { text, version: file.version });
    file = { ...file, text, version };
    byId("conflict").hidden = true;
    showState();
  } catch (error) {
    if (error.status !== CONFLICT) throw error;
    byId("conflict").hidden = false;
    byId("download").focus();
  }
}

function take(stored) {
  file = stored;
  byId("conflict").hidden = true;
  changeTo(stored.text);
}

// A change from another editor is taken in if nothing here would be lost.
async function follow() {
  const stored = await ask("GET", "file");
  if (!stored.version || stored.version === file.version) return;
  if (isEdited()) byId("conflict").hidden = false;
  else take(stored);
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([area.value], { type: "application/yaml" }));
  link.download = `my-${file.path.split(/[/\\]/).at(-1)}`;
  link.click();
}

function goToNextFault() {
  const lines = faults.map(({ line }) => line || 1);
  if (lines.length) goTo(lines.find((line) => line > currentLine()) ?? lines[0]);
}

area.addEventListener("input", () => {
  showState();
  clearTimeout(timer);
  timer = setTimeout(() => check(), PAUSE);
});
byId("save").addEventListener("click", () => withDisk("Not saved", save));
byId("load").addEventListener("click", () => withDisk("Not read", open));
byId("download").addEventListener("click", download);
byId("every-row").addEventListener("click", () => {
  byId("checked").textContent = "Checking every row…";
  check(true);
});
addEventListener("focus", () => withDisk("Not read", () => (file ? follow() : open())));
addEventListener("beforeunload", (event) => {
  if (isEdited()) event.preventDefault();
});
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
    event.preventDefault();
    byId("save").click();
  } else if (event.key === "F8") {
    event.preventDefault();
    goToNextFault();
  }
});

withDisk("Not read", open);
