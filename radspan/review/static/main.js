// Buttons and keys.

function confirmCurrent() {
  if (current?.report !== chosen || !current?.draft) return;
  const reviewer = byId("reviewer").value.trim();
  if (!reviewer) {
    byId("reviewer").focus();
    return say("Give your name, then confirm.");
  }
  confirmDraft(current.report, current.text, current.draft, reviewer);
  say(`Confirmed ${current.report.id}. Not yet saved.`);
  byId("list").focus();
  move(1);
}

const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  "/": () => byId("search").select(),
  e: () => (byId("lesions").querySelector("select") ?? byId("add")).focus(),
  c: () => byId("editor").requestSubmit(),
  s: saveReviews,
};
const LIST_KEYS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { key, target } = event;
  if (key === "Escape" || (key === "Enter" && target.matches("#search, #reviewer"))) byId("list").focus();
  else if (target.id === "list" && key in LIST_KEYS) move(LIST_KEYS[key]);
  else if (key in KEYS && !target.matches("input, select")) KEYS[key]();
  else return;
  event.preventDefault();
});

byId("editor").addEventListener("submit", (event) => {
  event.preventDefault();
  confirmCurrent();
});
byId("add").addEventListener("click", () => {
  addLesion(current.draft, selectedSpan());
  edited(true);
  byId("lesions").querySelector("tbody tr:last-child select").focus();
});
byId("undo").addEventListener("click", () => {
  drafts.delete(chosen);
  byId("list").focus();
  choose(chosen);
});
byId("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await openReviews(target.files[0]);
  target.value = "";
  await filterList();
});
byId("open").addEventListener("click", () => byId("file").click());
byId("save").addEventListener("click", saveReviews);
byId("search").addEventListener("focus", searchableTexts);
byId("search").addEventListener("input", filterList);
byId("show").addEventListener("change", filterList);
byId("list").addEventListener("scroll", drawList);
addEventListener("resize", drawList);
addEventListener("beforeunload", (event) => (unsaved.size || drafts.size) && event.preventDefault());

byId("about").textContent = `${plural(reports.length, "report")}, ${reports.filter(isFlagged).length.toLocaleString("en")} flagged · for research only`;
byId("about").title = JSON.stringify(settings.made_by);
byId("charts").replaceChildren(...charts.map(chartCard));
await filterList();
byId("list").focus();
