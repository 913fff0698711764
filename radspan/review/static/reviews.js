// The reviewer's work, and the corrections file. Nothing is kept in the browser's storage: reports are patient data.

const drafts = new Map(); // report → edits not yet confirmed
const reviews = new Map(); // report → its line of the corrections file
const otherLines = new Set(); // opened lines about reports that are not on this page, which saving must keep
const unsaved = new Set(); // reports confirmed since the last save, which an opened file must not replace

const isReviewed = (report) => reviews.has(report) || report.corrected;
const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);

function lineOf(report, text, draft, { reviewer, date }) {
  return { format_version: settings.format_version, id: report.id, text, reviewer, date, ...labelsOf(draft) };
}

function confirmDraft(report, text, draft, reviewer) {
  reviews.set(report, lineOf(report, text, draft, { reviewer, date: today() }));
  drafts.delete(report);
  unsaved.add(report);
}

async function saveReviews() {
  const lines = [...otherLines];
  for (const report of reports.filter(isReviewed)) {
    const { text, record } = await contentOf(report);
    lines.push(JSON.stringify(reviews.get(report) ?? lineOf(report, text, draftOf(record), record.corrected)));
  }
  const waiting = drafts.size ? ` Left out until confirmed: ${plural(drafts.size, "edited report")}.` : "";
  if (!lines.length) return say(`Nothing to save: confirm a report first.`);
  const href = URL.createObjectURL(new Blob(lines.map((line) => `${line}\n`), { type: "application/jsonl" }));
  html("a", { href, download: `corrections-${today()}.jsonl` }).click();
  unsaved.clear();
  say(`Saved ${plural(lines.length, "review")}.${waiting}`);
}

class LaterFormat extends Error {}

function parseLine(line) {
  const review = JSON.parse(line);
  if (review.format_version > settings.format_version) throw new LaterFormat(review.format_version);
  if (!review.format_version) throw new Error("no format");
  labelsOf(draftOf(review)); // throws on a line that the editor could not show
  return review;
}

async function openReviews(file) {
  let opened;
  try {
    opened = (await file.text()).split("\n").filter((line) => line.trim()).map(parseLine);
  } catch (error) {
    const later = `is in format ${error.message}, from a later release: upgrade radspan and make this page again`;
    return say(`${file.name} ${error instanceof LaterFormat ? later : "is not a corrections file"}.`);
  }
  const withId = Map.groupBy(reports, ({ id }) => id);
  let matched = 0;
  for (const review of opened) {
    const same = [];
    for (const report of withId.get(review.id) ?? []) if ((await partOf("texts", report)) === review.text) same.push(report);
    for (const report of same) if (!unsaved.has(report)) reviews.set(report, review);
    if (same.length) matched++;
    else otherLines.add(JSON.stringify(review));
  }
  say(`Opened ${plural(opened.length, "review")}; ${matched} on this page.`);
}
