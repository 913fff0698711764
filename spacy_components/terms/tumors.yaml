lesion:  # nouns for a lesion that give no reading
  lesion: [lesion, mass, "(micro|macro|)nodule", "(micro|)focus", "(micro|)foci", observation, "obs(.|)", "(lesion|observation|nodule) no .", sol, space occupying lesion, formation, neoformation, "(hypo|hyper)(density|intensity|attenuation)", spot, "locali(s|z)ation", satellite, focality, loe, areola, areolae, hfl, fll]
  tumor: ["tumo(u|)r", tumoration, tumefaction]
vague:  # nouns that only sometimes mean a lesion
  vague: [area, region, change, abnormality, process, processes, structure, finding, alteration, blush, collection, disease, opacity, lucency, density, anomaly, primary, patch, shadow, dot, "(abnormal|altered) signal", fluid collection]
site:
  site: ["zone", cavity, site, defect, bed, scar]
diagnosis:
  hcc: [primary liver cancer, "fibrolamellar (carcinoma|hcc)", hcc, hccs, "hepatocellular (carcinoma|cancer|ca)", hepatoma, hepatocarcinoma, "(primary |)liver cell carcinoma"]
  metastasis: [metastasis, mets, met, mts, secondaries, deposit, "metastatic disease", "secondary locali(s|z)ation", intrahepatic spread, "repetition", filiae, secondarism, "implant"]
  other cancer: ["(combined|mixed) (hcc|hepatocellular|hepatocellular carcinoma)( /|) (cholangiocarcinoma|cca|icc)", cholangiocarcinoma, cholangiocellular carcinoma, icc, cca, icca, lymphoma, "(angio|)sarcoma", hepatoblastoma, adenocarcinoma, klatskin, "h(a|)emangioendothelioma", cystadenocarcinoma]
  cancer: [hepatic primary, malignancy, carcinoma, cancer, neoplasm, neoplasia]
  recurrence: [recurrence, "local (tumo(u|)r |)progression", relapse]
  cyst: [cyst, microcyst, hamartoma, bile lake, "hamartomatosis", "von meyenburg complex"]
  hemangioma: ["(h(a|)em|)angioma", "(h(a|)em|)angiomata", "h(a|)emangiomatosis"]
  calcification: ["(micro|)calcification"]
  benign: [fnh, focal nodular hyperplasia, adenoma, adenomatosis, "(micro|)abscess", granuloma, granulomata, "h(a|)ematoma", biloma, seroma, "(area|focus|zone|areas|foci) of( more pronounced|) (steatosis|fatty liver)", cystadenoma, lipoma, angiomyolipoma, rn, rns, pseudolesion, "pseudotumo(u|)r", laceration, contusion, infarct, infarction,
    "focal (fat|steatosis|fatty change|fatty infiltration|fat deposition|fatty deposition|sparing|hepatic steatosis)", "(focal |)(fat|fatty) sparing", shunt, thad, thid, abnormal perfusion,
    "perfusion(al|) (anomaly|abnormality|alteration|change|disorder|variant|phenomenon|difference|disturbance)", "transient hepatic (attenuation|intensity) difference", "hydatid(osis| disease)", echinococcosis]
reading:  # adjectives, and nouns that are never a lesion themselves
  cancer: [malignant, lymphomatous, neoplastic, "tumo(u|)ral", tumorous, heteroplastic]
  metastasis: ["(that |)(has|have) spread", "metastasi(s|z)ed", meta, metastatic, secondary, repetitive]
  distant spread: [carcinomatosis, carcinosis, "(peritoneal|pleural|track|tract) (dissemination|seeding|spread|implant|implants)", omental cake, "extra( |)hepatic (spread|disease)"]
  nodal spread: ["(nodal|lymphatic) (spread|involvement|disease)"]
  suspicious: [suspicious, worrisome, concerning, suspect]
  benign: [benign, fnh like, regenerative, regeneration, regenerating, siderotic, hydatid, echinococcal, perfusional, "(altered|anomalous) perfusion", shunting, "arterio( |)portal fistula(s|e|)", "(confluent |focal )fibrosis", "angiomatous", "am(o|)ebic", pyogenic,
    "non (neoplastic|malignant)", granulomatous, sarcoidosis, tuberculosis, infection, hyposteatosis, sparing, "(fat|fatty) (deposition|infiltration)", "non( |)steatosis", harmless, reactive, inflammatory, infectious]
  indeterminate: [indeterminate, undetermined, "non( |)specific", unspecific, "too small to be (typed|defined|assessed)", "cannot be further (differentiated|interpreted|specified)", "too small( to| for)( further| accurately| definitively| fully| be| reliably| reliable| accurate| definitive| definite| adequately| confidently|) characteri(s|z)(e|ed|ation)", tstc, dysplastic, equivocal, inconclusive,
    "(uncertain|unclear|unknown|doubtful) (significance|nature|etiology|aetiology|origin|character)", "(incompletely|not|not fully|not further|cannot be|cannot be further) characteri(s|z)(ed|able)", "cannot characteri(s|z)e", "uncharacteri(s|z)(ed|able)",
    intermediate probability, nature uncertain, "(cannot|could not) be classified", aspecific, nature to be determined, incompletely evaluated, ambiguous]
  work-up: ["characteri(s|z)(ation|e)", "further (evaluation|assessment|work up|workup|investigation|diagnostic|diagnostics|imaging)", "further (evaluated|assessed)",
    "(mri|mr|ct|ceus|ultrasound|biopsy)( is| would be|) (recommended|advised|suggested|needed|helpful)", "(recommend|suggest|advise)( a| an|)( dedicated| dynamic| multiphase| contrast|) (mri|ct|ceus|biopsy)"]
category:
  LR-1: ["(lr|li rads|lirads)( category| cat| :|)( -|) (1|i|one)"]
  LR-2: ["(lr|li rads|lirads)( category| cat| :|)( -|) (2|ii|two)"]
  LR-3: ["(lr|li rads|lirads)( category| cat| :|)( -|) (3|iii|three)"]
  LR-4: ["(lr|li rads|lirads)( category| cat| :|)( -|) (4|iv|four|4a|4b)"]
  LR-5: ["(lr|li rads|lirads)( category| cat| :|)( -|) (5|v|five|5 g|5 us|5 b)"]
  LR-M: ["(lr|li rads|lirads)( category|)( -|) m", lrm]
  LR-NC: ["(lr|li rads|lirads)( category|)( -|) nc", "(not |non |non)categori(s|z)able"]
  LR-TIV: ["(lr|li rads|lirads)( category|)( -|) (tiv|5 v)"]
  LR-TR viable: ["(lr|li rads|lirads) tr( category|)( :| -|) viable"]
  LR-TR nonviable: ["(lr|li rads|lirads) tr( category|)( :| -|) non( |)viable"]
  LR-TR equivocal: ["(lr|li rads|lirads) tr( category|)( :| -|) equivocal"]
  LR-TR nonprogressing: ["((lr|li rads|lirads) tr( category|)( :| -|) |)non( |)progressing"]
  LR-TR nonevaluable: ["(lr|li rads|lirads) tr( category|)( :| -|) non( |)evaluable"]
  OPTN 5: ["(optn|unos|optn class|class)( :|) 5"]
  OPTN 5A: ["(optn|unos|optn class|class)( :|) 5 a( g|)"]
  OPTN 5B: ["(optn|unos|optn class|class)( :|) 5 b( g|)"]
  OPTN 5X: ["(optn|unos|optn class|class)( :|) 5 x"]
  OPTN 5T: ["(optn|unos|optn class|class)( :|) 5 t", lr (5 t|treated)]
treatment:
  treated: [treated, retreated, previously treated, "(cryo|thermo|)ablated", "(chemo|radio|)emboli(s|z)ed", irradiated, radiated, "lipiodol(i(s|z)ed|)", ethiodol, "post( |)(treatment|therapeutic|ablation|tace|rfa|mwa|emboli(s|z)ation)", "(ethiodi|iodi)(s|z)ed oil"]
  procedure: ["(cryo|thermo|)ablation(s|)", "(chemo|radio|)emboli(s|z)ation", "(c|deb |)tace", tae, tare, sirt, rfa, mwa, pei, alcohol injection, ethanol injection, microwave, radiofrequency, sbrt, sabr, y 90, yttrium, radiation, radiotherapy, treatment, segmentectomy, electroporation, histotripsy]
  untreated: [untreated, "not (yet |previously |)treated", treatment naive, yet to be treated, "(outside( of|)|not in|not within) the (treated|treatment)"]
  surgery: [resection, resected, surgical, "post( |)(operative|surgical)", staple line, explant, explanted]
viability:
  viable: [viable, viability, residual, recurrent, "active", activity, live, vital, "(partial|incomplete) response", "(incompletely|partially) treated", residue, residuum]
  nonviable: ["non( |)viable", avital, complete (local|radiological|radiologic) response, "complete (response|necrosis|ablation|remission)", "(completely|entirely|totally|fully) (necrotic|treated|ablated)", "successful(ly|)", devasculari(s|z)ed]
enhancement:
  enhancing: ["(hyper|)enhanc(e|es|ing|ement|ed)", "arterial (threads|streaks)", "thread(s|) and streak(s|)", aphe, "wash( |)(out|in)", "wash(es|ing) out", "hypervascular(ity|)", "arteriali(s|z)(ed|ation)", "contrast uptake", "(neo|)vascularity", "arterial (flow|waveform|waveforms|signal)", restricts diffusion, "fdg avid", "stain(s|ed|ing|)", "arterial uptake", impregnation]
  none: ["non( |)enhanc(ing|ement)", avascular, unenhancing]
part:  # a piece of a lesion, whose size is not the lesion's
  part: [component, bud, portion, part, crescent, rim, rind, nodularity, tissue, soft tissue, septum, septation, wall, halo, thickening, material]
trait:  # descriptions that help to match two mentions
  cystic: [cystic, fluid filled, anechoic, cystlike, cyst like, water like, "water (density|attenuation)"]
  low: ["hypo(dense|attenuating|attenuated|intense|echoic|vascular|enhancing)", "low (density|attenuation|attenuating)"]
  high: ["hyper(dense|attenuating|intense|echoic)", echogenic, bright]
  arterial: [arterial, arterially]
  solid: [solid]
  inner: [internal, intralesional, "intratumo(u|)ral", mural]
  complex: [complex, multilocular, multiloculated, multiseptated, "thick walled", heterogeneous]
  similar: [similar, similarly, analogous, identical, same, matching]
  infiltrative: [infiltrative, permeative, ill defined]
  calcified: [calcified, calcific]
  exophytic: [exophytic, pedunculated]
  subcapsular: [subcapsular]
  rupture: [rupture, ruptured]
  wedge: [wedge shaped, geographic]
  satellite: [daughter]
  edge: [margin, margins, marginal, edge, border, periphery, aspect, "(medial|lateral|anterior|posterior|superior|inferior|dorsal|ventral) side"]
  small: [small, tiny, punctate, minute, millimetric]
  large: [large, huge, bulky, massive, giant, voluminous, extensive]
  focal: [focal, nodular, masslike, mass like, discrete]
  whole: [overall, in all]
  normal: [normal, unremarkable, patent, clear, spared, intact, open, permeable, preserved, uninvolved, opacified]
  regional: [periportal, "port(a|o)caval", hepatoduodenal, hilar, porta, regional, locoregional, inferior phrenic, "(peri|para|pre|retro)caval"]
  distant: ["(para|peri|lombo|lumbo|latero)( |)aortic", "(inter|)aorto( |)caval", "c(o|)eliac", cardiophrenic, supraclavicular, epiphrenic, gastrohepatic, retrocrural, subcarinal, paratracheal, distant]
  outside: ["extra( |)hepatic", "(outside|beyond) the liver"]
thrombus:
  tumor: ["(tumo(u|)r|tumo(u|)ral|tumorous|malignant|neoplastic|cancer)( portal| portal vein| venous|) (thrombus|thrombi|thrombosis|embolus|emboli|plug)", "tumo(u|)r in( a| the|) vein", tiv, pvtt, hvtt, "vp (1|2|3|4)", "vv (1|2|3)",
    "(macro|)vascular (invasion|involvement|infiltration)", "(venous|portal) invasion", "tumo(u|)ral bud", "intraluminal (tumo(u|)r|extension)", "(intravascular|endovascular) (tumo(u|)r|extension)", angioinvasion]
  thrombus: [thrombus, thrombi, thrombosis, thromboses, thrombosed, clot, "filling defect(s|)", pvt, pylephlebitis]
  bland: [bland, cruoric, "non( |)(tumo(u|)ral|tumorous|tumo(u|)r)"]
  expands: [expansile, "expand(s|ed|ing)", "distend(s|ed|ing)", expansion]
invasion:
  invades: ["invad(es|ing|ed|e)", invasion, "infiltrat(es|ing|ion|ed)", "(grow(s|ing|n|th|)|grew)( directly|) (into|through|along)", ingrowth, "direct extension (into|to)", "(extends|extending) directly into"]
  enters: ["(extend|extends|extending|extended|extension|protrudes|protruding|propagates|propagating) (into|to|through|along)", "enter(s|ing|ed)", "fill(s|ing|ed)"]
extent:
  most: ["(most|much|majority|greater part|bulk|two thirds|three quarters|nearly all|almost all|virtually all|all|more than half|over half) of (the liver|the hepatic parenchyma|the parenchyma|both lobes)",
    "(nearly |almost |virtually |)the (entire|whole) liver", "(entire|whole) liver", "(more than|over|greater than|>) 50 (%|percent) of( the|) liver",
    "(55|60|65|70|75|80|85|90|95) (%|percent) of( the|) (liver|parenchyma|hepatic parenchyma|organ)"]
  right lobe: ["(entire|whole|all of the|whole of the|entirety of the) right (hepatic |liver |)(lobe|hemiliver)", "replac(es|ing) the right (hepatic |liver |)lobe"]
  confluent: [confluent, coalescent, coalescing, coalesced, diffusely]
stage:
  within Milan: ["(within|meets|meeting|inside|satisfies|fulfil(l|)s)( the|) milan"]
  beyond Milan: ["(beyond|outside|exceeds|exceeding|out of|outside of|outwith)( the|) milan"]
  TNM: ["(c |)t (1|2|3|4)( a| b|) (c |)n (0|1|x) (c |)m (0|1|x)"]
  BCLC: ["bclc( stage|)( :|) (0|a|b|c|d)"]
word:
  word: [mass effect, bare area, cavernoma formation, than bland, "sparing (only|the)", "contrast (fills|filling|enters)", "reactive (change|changes|hyper(a|)emia)", "(fat|lipid|iron|gas|air) containing", "(blood|gas|air) filled", "(posterior|acoustic|posterior acoustic) enhancement", "(upper|lower|middle|distal|proximal) third", "active (bleeding|extravasation|h(a|)emorrhage)", puncture site, "technically successful", "successful biopsy", mass forming, treatment response, "(lesion|tumo(u|)r) (structure|size|margin|margins)", microvascular, "(bile duct|biliary|intraductal) tumo(u|)r (thrombus|thrombi)", flash filling, "fill(s|ing|) in", "(tumo(u|)r|cyst|mass) like", "changes of cirrhosis", "further (involution|decrease|increase)", "(signal|morphologic|morphological|degenerative|postsurgical|postoperative|fatty|cirrhotic|interval) change(s|)", secondary to, "central scar", nodule in nodule, "(non|un) enhanced", contrast enhanced, non contrast, non rim,
    "tumo(u|)r (burden|volume|response)", region of interest, "in the region of"]
