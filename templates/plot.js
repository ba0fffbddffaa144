// Plots the count on a logarithmic scale against n, the blocked cells or the fixed queens, if the rows vary in one.
const AXES = { n: "n", blocked: "blocked cells", fixed: "fixed queens" };
const PLOT = { width: 760, height: 250, left: 52, right: 745, top: 10, bottom: 200, zero: 222 };
const SERIES_COLOURS = ["#1f77b4", "#e6550d", "#2ca02c", "#9467bd", "#d62728", "#17a5b5", "#b8860b", "#e377c2"];
const MOST_POINTS = 5000;
const cellOf = (row, name) => row.cells[COLUMNS.indexOf(name)];
// A count, or the figure in "about 8.28e31 ± 0.8%". Anything else gives NaN.
const countOf = (row) => parseFloat(cellOf(row, "count").replace("about ", ""));
let chosenAxis = "";

function addShape(tag, attributes, text = "", parent = document.querySelector("#plot svg")) {
  const shape = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, value));
  shape.textContent = text;
  return shape;
}

// Up to about `most` round whole numbers from `low` to `high`.
function ticks(low, high, most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, (high - low) / most)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => (high - low) / size <= most);
  const first = Math.ceil(low / step) * step;
  return Array.from({ length: Math.floor((high - first) / step) + 1 }, (_, index) => first + index * step);
}

function plot(matching) {
  const counted = matching.filter((row) => countOf(row) >= 0);
  const values = (name) => new Set(counted.map((row) => cellOf(row, name))).size;
  const varying = Object.keys(AXES).filter((name) => values(name) > 1);
  element("plot").hidden = varying.length === 0 || counted.length < 3;
  if (element("plot").hidden) return;
  const axis = varying.includes(chosenAxis) ? chosenAxis : varying[0];
  element("axis").replaceChildren(...varying.map((name) => new Option(AXES[name], name, false, name === axis)));

  const every = Math.ceil(counted.length / MOST_POINTS);
  const points = counted.filter((_, index) => index % every === 0).map((row) => ({
    row,
    x: Number(cellOf(row, axis)),
    power: Math.log10(countOf(row)),
    series: cellOf(row, "variant") + (cellOf(row, "variant") === "k-queens" ? `, k = ${cellOf(row, "k")}` : ""),
  }));
  const [least, most] = [Math.min, Math.max].map((pick) => pick(...points.map((point) => point.x)));
  // Sizes such as 10 and 1,000,000 fit one axis only by their logarithms.
  const isSpread = axis === "n" && most > 100 * least;
  const scale = isSpread ? Math.log10 : (x) => x;
  const across = (x) => PLOT.left + 10 + ((scale(x) - scale(least)) / (scale(most) - scale(least) || 1)) * (PLOT.right - PLOT.left - 20);
  const powers = points.map((point) => point.power).filter((power) => power >= 0);
  const lowest = powers.length > 0 ? Math.floor(Math.min(...powers)) : 0;
  const highest = Math.ceil(Math.max(lowest + 1, ...powers));
  // A count of 0 has no logarithm, so it gets a line of its own below the scale.
  const up = (power) => (power < 0 ? PLOT.zero : PLOT.bottom - ((power - lowest) / (highest - lowest)) * (PLOT.bottom - PLOT.top));

  document.querySelector("#plot svg").replaceChildren();
  document.querySelector("#plot svg").setAttribute("viewBox", `0 0 ${PLOT.width} ${PLOT.height}`);
  for (const power of [...(powers.length < points.length ? [-1] : []), ...ticks(lowest, highest, 8)]) {
    addShape("line", { x1: PLOT.left, x2: PLOT.right, y1: up(power), y2: up(power) });
    const label = power < 0 ? "0" : power < 5 ? String(10 ** power) : `1e${power}`;
    addShape("text", { x: PLOT.left - 6, y: up(power) + 4, "text-anchor": "end" }, label);
  }
  for (const tick of ticks(scale(least), scale(most), 12)) {
    const place = { x: across(isSpread ? 10 ** tick : tick), y: PLOT.height - 8, "text-anchor": "middle" };
    addShape("text", place, isSpread ? `1e${tick}` : String(tick));
  }
  const series = [...new Set(points.map((point) => point.series))];
  const colour = (name) => SERIES_COLOURS[series.indexOf(name)] ?? "#888";
  for (const { row, x, power, series: name } of points) {
    const isEstimate = cellOf(row, "count").startsWith("about");
    const dot = addShape("circle", { cx: across(x), cy: up(power), r: 3, stroke: colour(name), fill: colour(name), "fill-opacity": isEstimate ? 0 : 0.7 });
    addShape("title", {}, `${cellOf(row, "puzzle")}: ${cellOf(row, "count")}`, dot);
  }
  const keys = series.slice(0, SERIES_COLOURS.length).map((name) => [name, colour(name)]);
  if (series.length > keys.length) keys.push(["others", "#888"]);
  element("series").replaceChildren(...keys.flatMap(([name, color]) => {
    const key = document.createElement("span");
    key.textContent = `● ${name}`;
    key.style.color = color;
    return [key, " "];
  }));
}

element("axis").onchange = () => ((chosenAxis = element("axis").value), plot(matching));
