// The form that edits a draft. `changed` is called after each edit, with true when the form must be drawn again.

const YES_NO = [[false, "no"], [true, "yes"], [null, "uncertain"]];
const VEINS = [[null, "not named"], ["major", "major"], ["branch", "branch"]];
const EXTENTS = [[null, "not said"], ["most", "most of it"], ["right lobe", "right lobe"], ["throughout", "throughout"]];
const DIAGNOSES = { hcc: "malignant", metastasis: "malignant", "other cancer": "malignant", cyst: "benign", hemangioma: "benign" };
const named = (values, current) => [...new Set([null, ...values, current])].map((value) => [value, value ?? "–"]);
const numberOrNull = (text) => (text === "" ? null : Number(text));

function drawEditor(draft, characters, changed) {
  byId("lesions").tBodies[0].replaceChildren(...draft.lesions.map((lesion, row) => lesionRow(draft, lesion, row, changed)));
  byId("lesions").hidden = !draft.lesions.length;
  byId("mentions").replaceChildren(...draft.mentions.map((mention) => mentionField(draft, mention, characters, changed)));
  byId("spread").replaceChildren(...Object.keys(FINDINGS).map((name) => findingField(draft.findings, name, changed)), extentField(draft, changed));
}

function lesionRow(draft, lesion, row, changed) {
  const set = (fields) => {
    Object.assign(lesion, fields);
    changed();
  };
  const about = (name, words = name) => ({ name, "aria-label": `Lesion ${row + 1} ${words}` });
  const input = (attributes, read) => html("input", { ...attributes, oninput: ({ target }) => set(read(target.value, target)) });
  const [low, high] = lesion.size_bounds_mm;
  const most = input(
    { ...about("most", "count, at most"), type: "number", min: lesion.count[0], value: lesion.count[1], placeholder: "∞" },
    (text) => ({ count: [lesion.count[0], numberOrNull(text)] }),
  );
  const least = input(
    { ...about("least", "count, at least"), type: "number", min: 1, required: true, value: lesion.count[0] },
    (text) => ({ count: [Number((most.min = text)), lesion.count[1]] }),
  );
  const size = input(
    { ...about("size_mm", "size in mm"), type: "number", min: 0.1, max: 500, step: "any", value: lesion.size_mm, placeholder: high ? `≤${high}` : low ? `≥${low}` : "" },
    (text) => sized(numberOrNull(text)),
  );
  const segments = input({ ...about("segments"), value: lesion.segments.join(", ") }, (text, field) => {
    const names = [...new Set(text.toLowerCase().split(/[\s,;/]+/).filter(Boolean))];
    const known = names.filter((name) => settings.segments.includes(name));
    field.setCustomValidity(known.length === names.length ? "" : `Segments are ${settings.segments.join(", ")}.`);
    return { segments: known.sort(), lobes: [...new Set(known.map((name) => SEGMENT_SHAPES[name === "4" ? "4a" : name].lobe))] };
  });
  const lesionClass = choice(settings.classes.map((name) => [name, name]), lesion.class, reclassify, about("class"));
  const cells = [
    html("span", { class: "number", style: colourOf(row) }, `${row + 1}`),
    lesionClass,
    [least, "–", most],
    size,
    segments,
    choice(named(Object.keys(settings.categories), lesion.category), lesion.category, recategorize, about("category")),
    choice(named(Object.keys(DIAGNOSES), lesion.diagnosis), lesion.diagnosis, rediagnose, about("diagnosis")),
    input({ ...about("treated"), type: "checkbox", checked: lesion.treated }, (_, box) => ({ treated: box.checked })),
    html("button", { type: "button", "aria-label": `Remove lesion ${row + 1}`, onclick: remove }, "✕"),
  ];
  return html("tr", {}, cells.map((cell) => html("td", {}, cell)));

  // Class, category and diagnosis must agree, or the stage would follow one that the reviewer did not touch.
  function reread(name, category, diagnosis) {
    const treated = lesion.treated || name === "treated" || Boolean(category?.startsWith("LR-TR"));
    Object.assign(lesion, { class: name, category, diagnosis, optn_class: null, treated });
    changed(true);
  }

  function reclassify(name) {
    reread(name, null, null);
  }

  function recategorize(category) {
    reread(settings.categories[category] ?? lesion.class, category, category === "LR-5" ? "hcc" : category ? null : lesion.diagnosis);
  }

  function rediagnose(diagnosis) {
    const name = DIAGNOSES[diagnosis] ?? lesion.class;
    const agrees = settings.categories[lesion.category] === name && (name !== "malignant" || diagnosis === "hcc");
    reread(name, agrees || !diagnosis ? lesion.category : null, diagnosis);
  }

  function remove() {
    removeLesion(draft, lesion);
    changed(true);
    byId("add").focus();
  }
}

const sized = (mm) => ({ size_mm: mm, size_bounds_mm: [mm ?? 0, mm], dimensions_mm: mm === null ? [] : [mm] });

function mentionField(draft, mention, characters, changed) {
  const [start, end] = mention.span;
  const words = (from, to) => characters.slice(Math.max(from, 0), to).join("");
  const targets = [...draft.lesions.map((lesion, row) => [lesion, `lesion ${row + 1}`]), ["several", "several lesions"], [null, "no lesion"]];
  const current = mention.cluster === null ? null : mention.lesions.length === 1 ? mention.lesions[0] : "several";
  const select = choice(targets, current, (target) => {
    assignMention(draft, mention, target);
    changed();
  });
  return html("label", {}, html("span", {}, `…${words(start - 30, start)}`, html("b", {}, words(start, end)), `${words(end, end + 30)}…`), select);
}

function findingField(findings, name, changed) {
  const select = choice(name === "vein" ? VEINS : YES_NO, findings[name], (value) => {
    findings[name] = value;
    changed();
  }, { name });
  return html("label", {}, FINDINGS[name], select);
}

/** Extent belongs to a lesion, but only the report as a whole needs one. */
function extentField({ lesions }, changed) {
  const malignant = lesions.filter((lesion) => lesion.class === "malignant").sort((a, b) => b.size_mm - a.size_mm);
  const select = choice(EXTENTS, malignant.find(({ extent }) => extent)?.extent ?? null, (extent) => {
    malignant.forEach((lesion, at) => (lesion.extent = at ? null : extent));
    changed();
  }, { name: "extent", disabled: !malignant.length });
  return html("label", {}, "Tumor is said to fill the liver", select);
}
