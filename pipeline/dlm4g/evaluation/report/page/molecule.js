// A molecule as SVG, from the layout of report/drawing.py, with the atoms of some groups marked.
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function bondLines([x1, y1], [x2, y2], order) {
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  return Array.from({ length: Math.max(order, 1) }, (_, i) => {
    const shift = (2.4 * (i - (Math.max(order, 1) - 1) / 2)) / length;
    const [dx, dy] = [(y1 - y2) * shift, (x2 - x1) * shift];
    return shape("line", { x1: x1 + dx, y1: y1 + dy, x2: x2 + dx, y2: y2 + dy });
  });
}

function drawing({ smiles, atoms, bonds, groups }, linked) {
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const places = atoms.map((atom) => atom[axis]);
    return [Math.min(...places) - 14, Math.max(...places) - Math.min(...places) + 28];
  });
  const marks = atoms.flatMap(([cx, cy], number) => {
    const names = [...new Set(linked)].filter((name) => groups[name]?.includes(number));
    return names.length ? [shape("circle", { cx, cy, r: 8 }, shape("title", {}, names.join(", ")))] : [];
  });
  return shape("svg", { class: "molecule", viewBox: `${left} ${top} ${width} ${height}`, width: 1.5 * width, role: "img", "aria-label": smiles },
    ...marks,
    ...bonds.flatMap(([a, b, order]) => bondLines(atoms[a], atoms[b], order)),
    ...atoms.filter((atom) => atom[2]).map(([x, y, label]) => shape("text", { x, y }, label)),
    ...atoms.filter((atom) => atom[3]).map(([x, y, , stereo]) => shape("text", { x: x + 4, y: y - 4, class: "stereo" }, stereo)));
}
