"use strict";
const COLUMNS = ["status", "puzzle", "variant", "n", "k", "blocked", "fixed", "count", "expected", "difficulty", "seconds", "method", "message"];
const NUMBERS = ["n", "k", "blocked", "fixed", "count", "expected", "seconds"];
const GRADES = ["easy", "medium", "hard", "expert", "guess"];
const PAGE = 100;
const LONG_WORD = /\S{13}/;
const element = (id) => document.getElementById(id);
const rows = JSON.parse(element("rows").textContent).map((cells, place) => ({ cells, place, text: cells.join("\n").toLowerCase() }));
const statuses = [...new Set(rows.map((row) => row.cells[0]))];
let sorted = rows;
let matching = rows;
let start = 0;

function addCell(parent, tag, name) {
  const cell = parent.appendChild(document.createElement(tag));
  cell.className = NUMBERS.includes(name) ? name + " number" : name;
  return cell;
}

function show() {
  const lines = matching.slice(start, start + PAGE).map((row) => {
    const line = document.createElement("tr");
    line.className = row.cells[0];
    const board = element("board-" + row.place);
    addCell(line, "td", "board").append(board ? board.content.cloneNode(true) : "not drawn");
    COLUMNS.forEach((name, column) => {
      const cell = addCell(line, "td", name);
      cell.textContent = row.cells[column];
      cell.classList.toggle("long", name !== "variant" && LONG_WORD.test(row.cells[column]));
      if (NUMBERS.includes(name) || name === "method") cell.dataset.label = name;
    });
    return line;
  });
  document.querySelector("tbody").replaceChildren(...lines);
  const end = start + lines.length;
  element("shown").textContent = lines.length ? `rows ${start + 1} to ${end} of ${matching.length}` : "no row matches";
  element("previous").disabled = start === 0;
  element("next").disabled = end >= matching.length;
}

function filter() {
  const words = element("filter").value.toLowerCase().split(/\s+/);
  const status = element("status").value;
  matching = sorted.filter((row) => (!status || row.cells[0] === status) && words.every((word) => row.text.includes(word)));
  start = 0;
  show();
  plot(matching);
}

// Each run of digits gets its length before it, so that 2 sorts before 10 and no count is rounded.
function sortKey(name, text) {
  if (name === "status") return statuses.indexOf(text);
  if (name === "difficulty") return GRADES.indexOf(text);
  if (name === "count" && text.startsWith("about")) text = BigInt(Math.round(parseFloat(text.slice(6)))).toString();
  return text.replace(/\d+/g, (digits) => String(digits.length).padStart(4, "0") + digits);
}

function sortBy(head, name, column) {
  const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  document.querySelectorAll("th").forEach((other) => other.removeAttribute("aria-sort"));
  head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  rows.forEach((row) => (row.key = sortKey(name, row.cells[column])));
  sorted = [...rows].sort((first, second) => sign * ((first.key > second.key) - (first.key < second.key)));
  filter();
}

COLUMNS.forEach((name, column) => {
  const head = addCell(document.querySelector("thead tr"), "th", name);
  const button = head.appendChild(document.createElement("button"));
  button.textContent = name;
  button.onclick = () => sortBy(head, name, column);
});
statuses.forEach((status) => element("status").add(new Option(status)));
element("filter").oninput = element("status").onchange = filter;
element("previous").onclick = () => ((start -= PAGE), show());
element("next").onclick = () => ((start += PAGE), show());
document.querySelector("tbody").onclick = (event) => event.target.closest("svg")?.classList.toggle("large");
