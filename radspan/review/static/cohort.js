// The stage distribution, and the list of reports, of which only the rows in view are drawn.

const ROW_HEIGHT = 48;
const ALL_BASES = ["untreated", "after treatment", "no viable tumor", "not HCC", "no tumor", "error"];
const isFlagged = (report) => report.flags.length > 0 || report.basis === "error";
const SHOW = {
  all: () => true,
  flagged: isFlagged,
  waiting: (report) => !isReviewed(report),
  edited: (report) => drafts.has(report),
  reviewed: isReviewed,
};

const flaggedFirst = reports.toSorted((a, b) => isFlagged(b) - isFlagged(a));
const charts = ["basis", "milan", "bclc_by_imaging", "ajcc8"].map((key) => ({ key, bar: null }));
let listed = [];
let latestFilter = 0;

function barOf(report, key) {
  if (key === "basis") return report.basis;
  return report.stages[key]?.length > 1 ? "not settled" : report.stages[key]?.[0];
}

function drawChart(chart) {
  const byBar = Map.groupBy(reports, (report) => barOf(report, chart.key));
  const names = chart.key === "basis" ? ALL_BASES.filter((name) => byBar.has(name)) : [...settings.systems[chart.key].values, "not settled"];
  const tallest = Math.max(1, ...names.map((name) => byBar.get(name)?.length ?? 0));
  const block = (count, kind) => html("i", { class: kind, style: { height: `${count && Math.max(1, (40 * count) / tallest)}px` } });
  const bars = names.map((name) => {
    const members = byBar.get(name) ?? [];
    const treated = members.filter(({ basis }) => basis === "after treatment").length;
    const onclick = () => {
      chart.bar = chart.bar === name ? null : name;
      bars.forEach((bar, at) => (bar.ariaPressed = names[at] === chart.bar));
      filterList();
    };
    const title = `${name}: ${plural(members.length, "report")}, ${treated} after treatment`;
    const label = name === "not settled" && names.length > 5 ? "open" : `${name}`;
    return html("button", { class: "bar", title, "aria-label": title, "aria-pressed": "false", onclick },
      html("b", {}, members.length.toLocaleString("en")), block(treated, "treated"), block(members.length - treated, ""), html("span", {}, label));
  });
  chart.bars.replaceChildren(...bars);
}

function chartCard(chart) {
  const systems = Object.entries(settings.systems).map(([key, { title }]) => [key, title]);
  const switchTo = (key) => {
    drawChart(Object.assign(chart, { key, bar: null }));
    filterList();
  };
  const heading = chart.key === "basis"
    ? html("h3", {}, "Stage basis")
    : [choice(systems, chart.key, switchTo, { "aria-label": "Staging system" }), html("span", { class: "key treated quiet" }, "after treatment")];
  drawChart(Object.assign(chart, { bars: html("div", { class: "bars" }) }));
  return html("div", { class: "chart" }, html("div", { class: "row" }, heading), chart.bars);
}

async function filterList() {
  const thisFilter = ++latestFilter;
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const texts = words.length ? await searchableTexts() : [];
  if (thisFilter !== latestFilter) return;
  listed = flaggedFirst
    .filter(SHOW[byId("show").value])
    .filter((report) => charts.every(({ key, bar }) => bar === null || barOf(report, key) === bar))
    .filter((report) => words.every((word) => texts[report.index].includes(word)));
  byId("shown").textContent = plural(listed.length, "report");
  byId("rows").style.height = `${listed.length * ROW_HEIGHT}px`;
  await choose(listed.includes(chosen) ? chosen : (listed[0] ?? null));
}

function choose(report) {
  const list = byId("list"), top = listed.indexOf(report) * ROW_HEIGHT;
  const shown = showReport(report);
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  drawList();
  return shown;
}

function move(rows) {
  if (listed.length) choose(listed[Math.min(Math.max(listed.indexOf(chosen) + rows, 0), listed.length - 1)]);
}

function drawList() {
  const list = byId("list"), first = Math.floor(list.scrollTop / ROW_HEIGHT);
  const inView = listed.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 1);
  byId("rows").replaceChildren(...inView.map((report, at) => listRow(report, first + at)));
  list.setAttribute("aria-activedescendant", chosen ? `report-${chosen.index}` : "");
}

function listRow(report, position) {
  const { milan, bclc_by_imaging: bclc } = report.stages;
  const state = drafts.has(report) ? "edited" : isReviewed(report) ? "reviewed" : isFlagged(report) ? "flagged" : null;
  const summary = [report.basis !== "untreated" && report.basis, milan && `${anyOf(milan)} Milan`, bclc && `BCLC ${anyOf(bclc)}`];
  const attributes = {
    id: `report-${report.index}`,
    role: "option",
    "aria-selected": `${report === chosen}`,
    "aria-posinset": position + 1,
    "aria-setsize": listed.length,
    style: { top: `${position * ROW_HEIGHT}px` },
    onclick: () => choose(report),
  };
  return html("div", attributes,
    html("div", { class: "row" }, html("b", {}, report.id), state && html("span", { class: `badge ${state}` }, state)),
    html("p", { class: "quiet" }, summary.filter(Boolean).join(" · ")));
}
