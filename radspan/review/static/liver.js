// A diagram of the Couinaud segments from the front, with the patient's right on the left.

const LIVER_OUTLINE =
  "M12 98C10 44 48 8 108 8C150 8 178 22 208 26C248 30 296 26 312 40C322 54 292 98 248 126C220 143 192 148 166 158" +
  "C130 172 94 196 52 208C20 214 13 152 12 98Z";
const SEGMENT_SHAPES = {
  7: { lobe: "right", at: [47, 66], path: "M0 0H84L70 104L0 112Z" },
  8: { lobe: "right", at: [110, 44], path: "M84 0H150L138 96L70 104Z" },
  "4a": { lobe: "left", at: [173, 44], path: "M150 0H204L200 88L138 96Z" },
  2: { lobe: "left", at: [250, 42], path: "M204 0H320V70L200 88Z" },
  6: { lobe: "right", at: [44, 138], path: "M0 112L70 104L76 215H0Z" },
  5: { lobe: "right", at: [104, 124], path: "M70 104L138 96L136 215H76Z" },
  "4b": { lobe: "left", at: [168, 108], path: "M138 96L200 88L198 215H136Z" },
  3: { lobe: "left", at: [232, 96], path: "M200 88L320 70V215H198Z" },
  1: { lobe: "caudate", at: [232, 172], path: "M198 184C198 152 266 146 266 178C266 210 198 214 198 184Z" },
};
const MARKERS_SHOWN = 3;

function drawLiver(lesions) {
  const shapes = [], labels = [], involved = [];
  for (const [name, { lobe, at: [x, y], path }] of Object.entries(SEGMENT_SHAPES)) {
    const rows = [...lesions.keys()].filter((row) => lesions[row].segments.some((segment) => name.startsWith(segment)));
    const inLobe = lesions.some(({ segments, lobes }) => !segments.length && lobes?.includes(lobe));
    const state = rows.length ? "involved" : inLobe ? "in-lobe" : "";
    // The caudate lobe lies behind the others, so it is drawn apart.
    shapes.push(svg("path", { d: path, class: `segment ${state}`, "data-segment": name, "clip-path": name !== "1" && "url(#outline)" }));
    labels.push(svg("text", { x, y }, rows.length > MARKERS_SHOWN ? `${name} (+${rows.length - MARKERS_SHOWN})` : name));
    rows.slice(0, MARKERS_SHOWN).forEach((row, place, shown) => {
      const [cx, cy] = [x + (place - (shown.length - 1) / 2) * 18, y + 18];
      labels.push(svg("circle", { cx, cy, r: 10, style: colourOf(row) }), svg("text", { x: cx, y: cy }, `${row + 1}`));
    });
    if (rows.length) involved.push(name);
  }
  byId("liver").setAttribute("aria-label", `Liver segments with lesions: ${involved.join(", ") || "none named"}`);
  byId("liver").replaceChildren(svg("clipPath", { id: "outline" }, svg("path", { d: LIVER_OUTLINE })), ...shapes, ...labels);
}
