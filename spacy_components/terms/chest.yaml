# Chest findings by class. The classes follow the MeSH headings of IU X-ray, under which a calcified granuloma and
# atherosclerosis are not calcinosis, and spondylosis is not degenerative change.
finding:
  normal: [unremarkable, clear, "clear air( |)space disease", "negative (chest|study|exam|examination)", "no (acute|active)( cardiopulmonary| pulmonary|) findings"]
  acute: ["(acute|active)( cardiopulmonary| pulmonary| intrathoracic|) (disease|process|abnormality|abnormalities)"]  # denied, it means normal
  cardiomegaly: ["cardiomegal(l|)y"]
  scoliosis: ["(dextro|levo|kypho|roto|)( |)(scoliosis|scoliotic)", "(dextro|levo)( |)curvature", "(spine|spinal|thoracic|thoracolumbar|lumbar|rightward|leftward|shaped) curvature",
    "curvature of the (spine|thoracic|thoracolumbar|lumbar)", "degenerat(ive|ed|e|ion)", djd, "endplate change(s|)"]
  fracture: ["fracture(s|d|)"]
  effusion: ["effusion(s|)", "pleural (fluid|collection)", hydrothorax, "fluid (in|within) the( right| left|) (pleural space|fissure|fissures)"]
  thickening: [thickening, thickened, "(apical|pleural) capping", peribronchial cuffing]
  pneumothorax: ["(hydro|hemo|haemo|)pneumothora(x|ces|xes)", ptx, pleural air]
  hernia: ["hernia(s|)"]
  calcinosis: ["calcification(s|)", calcinosis]
  emphysema: ["emphysema(tous|)"]
  pneumonia: ["(broncho|)pneumonia(s|)", "infiltrat(e|es|ion)", "consolidat(ion|ions|ive|ed)"]
  edema: ["(o|)edema"]
  atelectasis: ["atelecta(sis|ses|tic)", "(lobe|lobar|lung|segmental|partial|complete) collapse", "collapse of the (right|left|lung|lingula)", "collapsed (right|left|lung)"]
  cicatrix: ["scar(s|ring|red|ing|)", cicatrix, cicatricial]
  opacity: ["opacit(y|ies)", "opacification(s|)", opacified, haziness]
  lesion: ["nodule(s|)", "mass(es|)", "mass( |)like"]
  airspace_disease: ["air( |)space (disease|process)"]
  hypoinflation: ["(hypo|hyper|under|over)( |)(inflated|inflation|expanded|expansion|aerated|aeration|ventilated|ventilation|distended|distention)",
    "(poor|shallow|suboptimal) inspirat(ion|ory effort)", lower lung volumes]
  medical_device: ["catheter(s|)", "picc(s|)", "tub(e|es|ing)", "pace(maker|makers|r)", "(a|)icd", defibrillator, "(medi|infusa|)port", port a cath, portacath, xxxx a xxxx,
    "(central|venous|jugular|subclavian|ij|picc|arterial) line(s|)", "drain(s|)", ett, tracheostomy, swan ganz, shunt, tip, "clip(s|)", "staple(s|)", "device(s|)", "(neuro|)stimulator",
    generator, "(monitor|monitoring|overlying|ekg|ecg|pacing) leads", "prosthe(sis|ses|tic)", arthroplasty, valve replacement, "anchor(s|)", "screw(s|)", hardware, "coil(s|)", loop recorder, occluder,
    "graft marker(s|)", "catheter fracture(s|)"]
  other: ["granuloma(s|ta|tous|)", "(lymph|)adenopathy", enlarged lymph, implants, "tortuo(us|sity)", "ecta(sia|tic)", unfolded, unfolding, "aneurysm(s|al|)", "widen(ed|ing)", "prominen(t|ce)", "elevat(ed|ion)",
    eventration, "flatten(ed|ing)", "blunt(ed|ing)", "deformit(y|ies)", "wedg(e|ing)", spondylosis, "osteophyte(s|)", "spur(s|ring|)", "(osteo|)arthriti(s|c)", "osteopeni(a|c)", osteoporosis,
    "demineraliz(ed|ation)", "kypho(sis|tic)", "sclero(sis|tic)", "lytic", "lesion(s|)", "densit(y|ies)", "(hyper|)lucen(t|cy|cies)", "nodular(ity|)", "fibro(sis|tic)", "bulla(e|)", bullous, "bleb(s|)",
    "cyst(s|ic|)", "cavit(ary|ation)", bronchiectasis, "bronch(iol|)itis", copd, obstructive, "congest(ion|ed|ive)", engorgement, cephalization, heart failure, chf, hypertension, volume loss, "shift(ed|)",
    "deviat(ed|ion)", "pneumo(mediastinum|peritoneum|pericardium|nitis)", free( intraperitoneal|) air, "h(a|)emothorax", "foreign bod(y|ies)", bullet, shrapnel, "stent(s|)", fusion, pectus, "dislocat(ed|ion)",
    "(pneumon|lob|mast)ectomy", tuberculosis, sarcoidosis, "metasta(sis|ses|tic)", "(malignancy|carcinoma|cancer|neoplasm|tumor|tumour)", infection, abscess, empyema, contusion, aspiration, ards, collapse, abnormal,
    "(interstitial|lung) disease", "(increased|coarse|coarsened|chronic) (interstitial|lung)", dilated, ground glass, kerley, overload, "reticul(ar|onodular|ation)", miliary, "obscur(ed|ation)",
    "(pericardial|joint|suprapatellar|knee) effusion(s|)",
    "(soft tissue|subcutaneous) (edema|oedema)", "(fractured|broken)( sternotomy| sternal|) wire(s|)", "(wire|lead) fracture(s|)", "(bochdalek|morgagni|diaphragmatic) hernia", "calcified granulomatous"]
# Some findings are a trait of a structure: "the heart is mildly enlarged", "low lung volumes".
structure:
  heart: [heart, cardiac, "cardio( |)(mediastinal|pericardial|thoracic)"]
  lung volume: [lung volume, volumes, inspiratory volume, volume lung]
  vessel: [aorta, aortic, artery, arteries, vessel, vasculature, vascularity, hilum, hila, hilar, mediastinum, mediastinal, thyroid]
  atherosclerosis: ["atheroscleros(is|es)", atherosclerotic, atheromatous]
trait:
  large: [enlarged, enlargement, large, borderline]
  small: [low, diminished, "(decreased|reduced)"]
  normal: [normal, "low normal", "(upper|top) (limit|limits|range) of normal", top normal]
  calcified: [calcified, calcific]
change:  # after a comma or "and", these open a finding that an earlier denial does not reach
  stable: [small, tiny, trace, minimal, mild, moderate]
but: {but: ["with (residual|persistent|persisting|continued|remaining|new)"]}
part: {node: [lymph, node]}
of: {of: [size of]}
hedge:
  possible: ["(suspicious|concerning|worrisome|concern|suspicion) (for|of)", suggestive of, "suggest(s|ing|)", "(most |more |)(likely|probably|probable)", suspected, maybe, question, consider, "correlate( clinically|) for", "favo(u|)r(ed|ing)"]
hedged:
  either side: ["less (likely|probable|probably)"]
  doubtful: ["(is|are) (suspected|in the differential)", "difficult to (entirely|completely) exclude"]
negation:
  "no": ["no (acute|active)( cardiopulmonary| pulmonary|) findings (or|of|such as|to suggest)", "clearing of", "clear( ,|) without", without focal,
    "(does|do) not appear to be"]
negated:
  gone: ["(has|have)( been|) (cleared|withdrawn|discontinued)", removed]
hypothesis:
  hypothesis: ["(may|might|could|can) obscure", "to (ensure|document|identify)", limited for, "(please |)note that"]
word:
  word: [visible, follow up, "non( |)calcified", "(nearly|partially|almost completely|largely|mostly) resolved", uncalcified, mass effect, "(scapula|scapular|liver|spleen|splenic) tip", "tip of the( right| left|) scapula", "clear space", "bone (density|mineral density)"]
