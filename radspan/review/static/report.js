// One report: its marked text, its editor and its stages.

const BASES = {
  untreated: "on this examination, untreated",
  "after treatment": "of viable tumor after treatment: not a stage at diagnosis",
};
const PARTS = { ajcc8: ["ajcc8_t", "ajcc_n", "ajcc_m"], ajcc7: ["ajcc7_t", "ajcc_n", "ajcc_m"] };
const LEADING = ["milan", "bclc_by_imaging", "ajcc8", "optn", "ucsf"];
const anyOf = (values) => values.join(" or ");

let chosen = null; // the report last asked for
let current = null; // the report on show, with its text, record and draft

async function showReport(report) {
  chosen = report;
  const content = report && (await contentOf(report));
  if (chosen !== report) return;
  byId("report").hidden = !report;
  current = report && { report, ...content, characters: Array.from(content.text) };
  if (!report) return;
  const { record } = current;
  const details = [report.patient && `Patient ${report.patient}`, report.date, ...Object.entries(record.kept ?? {}).map((pair) => pair.join(": "))];
  const notices = record.error ? [record.error] : record.review.map(({ message }) => message);
  byId("title").textContent = report.id;
  byId("details").textContent = details.filter(Boolean).join(" · ");
  byId("flags").replaceChildren(...notices.map((message) => html("li", {}, message)));
  byId("findings").hidden = Boolean(record.error);
  for (const pane of [byId("report"), ...byId("report").children]) pane.scrollTop = 0;
  if (record.error) return byId("text").replaceChildren(current.text);
  current.draft = drafts.get(report) ?? draftOf(reviews.get(report) ?? record);
  drawEditor(current.draft, current.characters, edited);
  drawDraft();
  drawStages(record);
}

function edited(redraw = false) {
  drafts.set(current.report, current.draft);
  if (redraw) {
    const focused = document.activeElement.ariaLabel;
    drawEditor(current.draft, current.characters, edited);
    [...byId("editor").elements].find((field) => focused && field.ariaLabel === focused)?.focus();
  }
  drawDraft();
  drawList();
}

function drawDraft() {
  const { report, record, draft, characters } = current;
  const review = reviews.get(report) ?? record.corrected;
  byId("text").replaceChildren(...markedText(characters, marksOf(record, draft)));
  byId("verdict").textContent = drafts.has(report) ? "Edited" : review ? `Reviewed by ${review.reviewer}, ${review.date}` : "";
  byId("undo").disabled = !drafts.has(report);
  byId("stale").hidden = JSON.stringify(labelsOf(draft)) === JSON.stringify(labelsOf(draftOf(record)));
  drawLiver(draft.lesions);
}

/** Later marks win where they overlap. */
function marksOf(record, { lesions, mentions }) {
  const marks = Object.values(record.evidence).flat().map((span) => ({ span, kind: "evidence" }));
  lesions.forEach((lesion, row) => marks.push(...(lesion.evidence ?? []).map((span) => ({ span, kind: "evidence", row }))));
  marks.push(...record.review.flatMap(({ spans }) => spans.map((span) => ({ span, kind: "doubt" }))));
  for (const { span, cluster, lesions: [lesion, ...others] } of mentions) {
    if (cluster !== null) marks.push({ span, kind: "mention", row: lesion && !others.length ? lesions.indexOf(lesion) : undefined });
  }
  return marks;
}

function markedText(characters, marks) {
  const cuts = [...new Set([0, characters.length, ...marks.flatMap(({ span }) => span)])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, at) => {
    const words = characters.slice(cuts[at], end).join("");
    const over = marks.filter(({ span }) => span[0] < end && cuts[at] < span[1]);
    if (!over.length) return words;
    const mention = over.findLast(({ kind }) => kind === "mention");
    const row = (mention ?? over.findLast((mark) => mark.row !== undefined))?.row;
    const kinds = new Set(over.map(({ kind }) => (mention && kind === "evidence" ? "mention" : kind)));
    const numbered = row !== undefined && mention?.span[1] === end;
    return html("span", { class: [...kinds].join(" "), style: row === undefined ? {} : colourOf(row), "data-number": numbered && row + 1 }, words);
  });
}

/** The offsets of the words selected in the report, if any. */
function selectedSpan() {
  const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
  if (!range?.toString().trim() || !byId("text").contains(range.commonAncestorContainer)) return null;
  const before = new Range();
  before.setStart(byId("text"), 0);
  before.setEnd(range.startContainer, range.startOffset);
  const words = range.toString();
  const start = Array.from(before.toString()).length + words.length - words.trimStart().length;
  return [start, start + Array.from(words.trim()).length];
}

function drawStages({ stage_basis: basis, stages, reasons }) {
  const parts = Object.values(PARTS).flat();
  const keys = [...new Set([...LEADING, ...Object.keys(settings.systems)])].filter((key) => !parts.includes(key));
  const rows = keys.map((key) => {
    const categories = PARTS[key]?.map((part) => stages[part].join("/")).join(" ");
    return html("tr", { "data-system": key },
      html("th", {}, settings.systems[key].title),
      html("td", { class: stages[key].length === 1 ? "value" : "value open" }, anyOf(stages[key]) || "does not apply", categories ? ` (${categories})` : ""),
      html("td", { class: "quiet" }, reasons[key]));
  });
  byId("basis").textContent = BASES[basis] ?? `none. ${reasons.milan}`;
  byId("stages").tBodies[0].replaceChildren(...(basis in BASES ? rows : []));
  byId("missing").textContent = stages.missing.length ? `Would narrow them: ${stages.missing.join(", ").replaceAll("_", " ")}.` : "";
}
