# What the generator can talk about. Patterns are regular expressions over lower-case text.

# A subject's `words` name it, and a phrase among them is one token. A subject with a `finding` can be stated; a
# finding that is none of the 20 classes becomes a new class. No subject is called normal or absent while its own
# finding, or one of its `conflicts`, is suspected.
subjects:
  cardiomegaly: {words: cardiomegaly, finding: cardiomegaly}
  degenerative: {words: degenerative, finding: scoliosis}
  curvature: {words: '\w*scoliosis', finding: scoliosis}
  fracture: {words: 'fractures?', finding: fracture}
  effusion: {words: 'effusions?', finding: effusion}
  thickening: {words: thickening, finding: thickening}
  pneumothorax: {words: 'pneumothora(?:x|ces)', finding: pneumothorax}
  hernia: {words: hiatal hernia, finding: hernia}
  calcinosis: {words: 'calcifications?', finding: calcinosis}
  emphysema: {words: 'emphysema(?:tous)?', finding: emphysema}
  pneumonia: {words: 'pneumonia|infiltrates?|consolidations?', finding: pneumonia, conflicts: [airspace_disease]}
  edema: {words: edema, finding: edema}
  atelectasis: {words: 'atelecta(?:sis|tic)', finding: atelectasis}
  cicatrix: {words: 'scar(?:ring|s)?', finding: cicatrix}
  opacity: {words: 'opacit(?:y|ies)', finding: opacity, conflicts: [pneumonia, atelectasis, airspace_disease, lesion]}
  lesion: {words: 'nodules?|mass(?:es)?', finding: lesion}
  airspace_disease: {words: 'air ?space disease', finding: airspace_disease, conflicts: [pneumonia, opacity, edema]}
  low_volumes: {words: 'low lung volumes?|hypoinflat(?:ed|ion)', finding: hypoinflation}
  hyperinflation: {words: 'hyperinflat(?:ed|ion)|hyperexpan(?:ded|sion)', finding: hypoinflation}
  catheter: {words: 'catheters?|picc', finding: medical_device}
  pacemaker: {words: pacemaker|defibrillator, finding: medical_device}
  clips: {words: 'clips?', finding: medical_device}
  overall:
    words: cardiopulmonary
    conflicts: [effusion, pneumothorax, pneumonia, edema, airspace_disease]
  heart: {words: heart|cardiac|cardio|cardiomediastinal, conflicts: [cardiomegaly]}
  mediastinum: {words: mediastinum|mediastinal|cardiomediastinal, conflicts: [hernia]}
  vessels: {words: vascular|vasculature|vascularity|vessels, conflicts: [edema]}
  lungs:
    words: lungs
    conflicts: [pneumonia, edema, atelectasis, cicatrix, opacity, lesion, airspace_disease]
  inflation: {words: 'inflated|expanded|aerated|volumes?|inflation', conflicts: [hypoinflation, emphysema]}
  pleura: {words: 'pleural spaces?|costophrenic', conflicts: [effusion, thickening, pneumothorax]}
  bones: {words: 'bony|bones?|osseous|skeletal|spine|skeleton', conflicts: [scoliosis, fracture]}

# The classifier tells neither sides, levels nor degrees apart, so these words are left out of the training sentences.
omitted:
  ['(?:right|left)(?:-sided| sided)?', 'bilateral(?:ly)?', '(?:bi)?(?:apical|basilar)', '(?:upper|middle|lower) lobes?',
  'mild(?:ly)?', 'minimal(?:ly)?', 'moderate(?:ly)?', severe, small, large, atherosclerotic, 'specifically,?', otherwise,
  'however,?', also]

# A sentence with one of these is not learned: it states what no probability stands behind.
unsupported:
  ['\w*\d\w*', cm, mm, prior, 'previous\w*', stable, again, new, old, healed, remote, residual, compared, 'increas\w+',
  'decreas\w+', than, 'enlarge\w*', borderline, 'promin\w+', 'granulom\w+', 'tortuo\w+', 'ecta\w+', sternotomy, cabg,
  'post\w*', 'deformit\w+', interstitial, calcified, 'blunt\w+', 'elevat\w+', 'flatten\w+', congestion, 'densit\w+',
  nodular, copd, spondylosis, 'osteo\w+', 'scolio(?!sis)\w+', 'hernia(?<!hiatal hernia)',
  'airspace(?! disease| opac| consol)', 'tubes?', tip, port, lymph, 'nodes?', adenopathy, tuberculosis, lateral,
  frontal, 'views?', 'exam\w*', patient, age, 'upper limits?', top, high, but, except, aside, apart, other,
  additional, 'remain\w*', this, these, which, if, 'low(?! lung vol)', abdomen, quadrant, breast, neck, 'axilla\w*',
  'shoulders?', 'clavic\w+', 'humer\w+', 'joints?', cervical, lumbar, soft,
  'lobes?', 'bases?', apex, apices, lower, upper, middle, mid, midlung, 'lingular?']

# Where a sentence is not learned, each finding in it is kept as a short phrase with these words.
modifiers: [focal, pleural, pulmonary, thoracic, rib, aortic, surgical]

# The classifier also learns whether a report affirms each of these. A detail with a subject's name chooses between the
# subjects of one class.
details:
  low_volumes: 'low lung volume|lung volumes[a-z ]{0,15}(low|decreased|diminished)|hypoinflat|low volume|decreased lung volume'
  hyperinflation: 'hyperinflat|hyperexpan|hyperaerat|hyperlucen'
  flat_diaphragm: 'flatten'
  copd: 'copd|obstructive|emphysem'
  degenerative: 'degenerative|spondylo|osteophyt|arthriti'
  curvature: 'scolio|curvature'
  vertebral_deformity: 'deformit|wedg|compression|kypho'
  catheter: 'catheter|\bpicc\b|\bport\b|\btube\b|central line'
  pacemaker: 'pacemaker|defibrillator|\ba?icd\b|\bleads?\b'
  clips: '\bclips?\b'
  sternotomy: 'sternotomy|cabg|bypass'
  tortuous_aorta: 'tortuo|ectatic|ectasia|unfolded'
  atherosclerosis: 'atherosclero|(aort|vascular)[a-z ]{0,20}calcif|calcif[a-z ]{0,25}aort'
  granuloma: 'granulom'
  calcified_nodes: 'calcif[a-z ]{0,30}(lymph|node)'
  interstitial: 'interstiti'
  congestion: 'congestion|edema|vascular prominence'
  blunting: 'blunt'
  raised_diaphragm: 'elevat[a-z ]{0,20}diaphragm|eventration|diaphragm[a-z ]{0,15}elevat'
  crowding: 'crowding'
  basilar: 'basilar|\bbases?\b|\bbasal\b|lower lobe'
  right_lung: '\bright[a-z ]{0,15}(lung|lobe|bas[aei]|ape|api)'
  left_lung: '\bleft[a-z ]{0,15}(lung|lobe|bas[aei]|ape|api)|lingul'
