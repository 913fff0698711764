// The cohort, packed into the page in chunks. Only the summaries are unpacked at the start.

async function unpack(element) {
  const binary = atob(element.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const chunksOf = (kind) => [...document.getElementsByClassName(kind)];
const unpackAll = async (kind) => (await Promise.all(chunksOf(kind).map(unpack))).flat();
const settings = await unpack(chunksOf("settings")[0]);
const reports = (await unpackAll("summaries")).map((summary, index) => ({ ...summary, index }));

const unpacked = new Map();

async function partOf(kind, { index }) {
  const element = chunksOf(kind)[Math.floor(index / settings.chunk)];
  if (!unpacked.has(element)) unpacked.set(element, unpack(element));
  return (await unpacked.get(element))[index % settings.chunk];
}

async function contentOf(report) {
  const [text, record] = await Promise.all([partOf("texts", report), partOf("records", report)]);
  return { text, record };
}

let searchable;

/** For each report, all that a search looks through, in lower case. */
function searchableTexts() {
  searchable ??= unpackAll("texts").then((texts) =>
    reports.map(({ id, patient, date, flags }, at) => [id, patient, date, ...flags, texts[at]].join("\n").toLowerCase()),
  );
  return searchable;
}
