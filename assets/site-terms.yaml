# An example of a site's own words: radspan stage REPORTS --terms assets/site-terms.yaml
# Each entry is a kind, then a value, then a list of phrases. See docs/components/terms.md.
header:
  history: [story so far]
  impression: [bottom line]
lesion:
  lesion: [nidus, niduses]
diagnosis:
  hcc: [phc]
  hemangioma: ["cavernoma(ta|)"]
category:
  LR-5: ["(grade|code) red"]
place:
  # A place of the site's own: "name | organ | FMA id | RadLex id"
  "Riedel lobe | liver": ["riedel( s|) lobe"]
