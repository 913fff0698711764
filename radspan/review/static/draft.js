// A draft is the editable form of a record or of a saved label. Offsets count code points, as Python's do.

const FINDINGS = {
  vascular_invasion: "Tumor in a vein",
  vein: "Which vein",
  portal_thrombosis: "Portal thrombosis of any kind",
  regional_nodes: "Regional node metastasis",
  distant_metastasis: "Distant metastasis",
  organ_invasion: "Invasion of another organ",
};

/** Each mention knows its cluster and its lesions, so that it can follow the edits. */
function draftOf(source) {
  const { lesions, clusters, particularizations } = structuredClone(source);
  const mentions = new Map();
  clusters.forEach((spans, cluster) => spans.forEach((span) => mentions.set(`${span}`, { span, cluster, lesions: [] })));
  for (const lesion of lesions) lesion.mentions.forEach((span) => mentions.get(`${span}`)?.lesions.push(lesion));
  return {
    lesions,
    particularizations,
    mentions: [...mentions.values()].sort((a, b) => a.span[0] - b.span[0]),
    clusterCount: clusters.length,
    findings: Object.fromEntries(Object.keys(FINDINGS).map((name) => [name, source[name]])),
  };
}

function addLesion(draft, span) {
  const lesion = { class: "unknown", count: [1, 1], size_mm: null, size_bounds_mm: [0, null], segments: [] };
  draft.lesions.push(Object.assign(lesion, { category: null, diagnosis: null, treated: false, evidence: [] }));
  if (!span) return;
  let mention = draft.mentions.find((known) => known.span[0] < span[1] && span[0] < known.span[1]);
  if (!mention) draft.mentions.push((mention = { span }));
  assignMention(draft, mention, lesion);
}

function removeLesion(draft, lesion) {
  draft.lesions = draft.lesions.filter((other) => other !== lesion);
  for (const mention of draft.mentions.filter(({ lesions }) => lesions.includes(lesion))) {
    mention.lesions = mention.lesions.filter((other) => other !== lesion);
    if (!mention.lesions.length) mention.cluster = null;
  }
}

/** The target is a lesion, "several" for a set of them, or null for a word that is no liver lesion. */
function assignMention(draft, mention, target) {
  const partner = draft.mentions.find((other) => other !== mention && other.lesions.length === 1 && other.lesions[0] === target);
  mention.cluster = target === null ? null : (partner?.cluster ?? draft.clusterCount++);
  mention.lesions = target === null || target === "several" ? [] : [target];
}

function countsOf(lesions) {
  const counts = Object.fromEntries(settings.classes.map((name) => [name, [0, 0]]));
  for (const { class: name, count } of lesions) {
    const [least, most] = counts[name];
    counts[name] = [least + count[0], most === null || count[1] === null ? null : most + count[1]];
  }
  return counts;
}

function fillsOverHalf({ extent, size_mm: size, count, segments }) {
  const spanned = count[1] === 1 ? new Set(segments.map((segment) => segment[0])).size : 0;
  return Boolean(extent) || size >= settings.half.mm || spanned >= settings.half.segments;
}

/** The fields of a line of labels. */
function labelsOf({ lesions, mentions, particularizations, findings }) {
  const spansWhere = (test) => mentions.filter(test).map(({ span }) => span);
  const clusters = [...new Set(mentions.map(({ cluster }) => cluster))].filter((cluster) => cluster !== null);
  const malignant = lesions.filter((lesion) => lesion.class === "malignant");
  const outside = [findings.regional_nodes, findings.distant_metastasis];
  return structuredClone({
    lesions: lesions.map((lesion) => ({ ...lesion, mentions: spansWhere((mention) => mention.lesions.includes(lesion)) })),
    counts: countsOf(lesions),
    largest_malignant_mm: Math.max(0, ...malignant.map((lesion) => lesion.size_mm)) || null,
    over_half: malignant.some(fillsOverHalf),
    ...findings,
    extrahepatic_spread: outside.includes(true) || (outside.includes(null) ? null : false),
    clusters: clusters.map((cluster) => spansWhere((mention) => mention.cluster === cluster)),
    particularizations: particularizations
      .map((pair) => pair.map((cluster) => clusters.indexOf(cluster)))
      .filter((pair) => !pair.includes(-1)),
    unsure: null,
  });
}
