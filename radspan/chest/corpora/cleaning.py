"""Report text as a generator should learn it: only what can be said from the images of one study."""

import re
from functools import lru_cache

SENTENCE_END = re.compile(r"(?<=[.?!])\.*(?:\s+|(?=[A-Z][a-z]))|\n\s*\n")
# De-identification marks: Open-i's XXXX and MIMIC's underscores.
PLACEHOLDER = re.compile(r"X{4}|_{3}", re.IGNORECASE)

SEEN = r"(?:seen|noted|identified|demonstrated|visualized|present|evident|described)"
EXAM = r"(?:chest |outside )*(?:exam(?:ination)?|stud(?:y|ie)|radiograph|film|image|x-ray|CT|scan|XXXX)s?\b"
EARLIER = r"(?:prior|previous|earlier|preceding|comparison|last|recent)"
DEGREE = r"(?:(?:grossly|largely|essentially|relatively|overall|slightly|mildly|minimally|significantly|also) )?"
SAME = r"(?:stable|unchanged|similar|improved|worsened|not (?:\w+ )?changed)(?: in (?:size|appearance|position))?"
FINDING = (
    r"(?:opacit|atelecta|scar|deformit|densit|fracture|infiltrat|consolidat|effusion|nodul|granulom|calcifi|"
    r"air ?space|subsegmental|focal|patchy|sternotomy|interstitial|bilateral|bibasilar|foreign|degenerative)"
)
CHANGED = r"(?:new|improv(?:ed|ing)|worsen(?:ed|ing))"
# "Stable mediastinum" says nothing without the prior study, so it is left whole for the last filter to drop.
ANATOMY = (
    r"(?:(?!enlarge|normal)\w+ )?(?:chest$|cardi\w+ (?:sil|cont|size)|mediastin\w+(?: sil| cont|$)|exam|aerat)"
    r"|heart|(?:\w+ ){0,2}(?:lobe|lung)s?$|in\b|at\b"
)
# "No new opacity" does not say that there is no opacity.
NO_CHANGE = re.compile(rf"\b(?:no|without) (?:\w+ ){{0,2}}{CHANGED}\b", re.IGNORECASE)

# Open-i's de-identifier also removed ordinary words. Where the neighbours settle the word, it is put back.
RESTORED = [
    (r"<BR>", " "),
    (r"\bx-XXXX", "x-ray"),
    (r"XXXX-a-XXXX", "port"),
    (r"\blymph XXXX", "lymph nodes"),
    (r"\b(costophrenic|cardiophrenic) XXXX(?= are)", r"\1 angles"),
    (r"\b(costophrenic|cardiophrenic) XXXX", r"\1 angle"),
    (r"\bsternotomy XXXX(?= (?:are|appear)\b)", "sternotomy wires"),
    (r"\bsternotomy XXXX", "sternotomy changes"),
    (r"\bpulmonary XXXX(?= (?:are|appear|and mediastinum)\b)", "pulmonary vessels"),
    (r"\bmediastinal XXXX(?= (?:are|appear)\b)", "mediastinal contours"),
    (r"\b(is|are|remains?) in XXXX(?=$| with\b)", r"\1 in place"),
    (r"\bbowel XXXX pattern", "bowel gas pattern"),
    (r"\bare no XXXX of\b", "are no signs of"),
    (r"\bXXXX (?=(?:represent|reflect|be)\b)", "may "),
    (r"\bXXXX (?=represent|reflect|related|secondary|due\b|sequela)", "likely "),
    (rf"(?<=, )XXXX (?={FINDING})", "likely "),
    # A masked modifier, or the masked head of a phrase that stands without it.
    (rf"(?:\bXXXX (?:and |or )?)+(?={FINDING}|(?:right|left|mild|small|within|catheter|clips?)\b)", ""),
    (r"\blung XXXX(?=$| (?:are|bilaterally)\b)", "lungs"),
]
COMPARISONS = [
    (r"^(?:as |when )?(?:compared|in comparison|since)\b[^,]*, ", ""),
    (rf",? (?:which|that|and) (?:is|are|appears?|remains?|ha(?:s|ve)) {DEGREE}{SAME}[^,]*$", ""),
    (
        rf",? (?:as |when )?(?:compared (?:to|with)|in comparison (?:to|with)|relative to|since|from|than|to|on) "
        rf"(?:the |a )?(?:most )?{EARLIER}(?: {EXAM}[^,]*|(?=,|$))",
        "",
    ),
    (r" (?:in the interval|since XXXX|from XXXX)\b", ""),
    (rf", {DEGREE}(?:but )?(?:{SAME}|increased|decreased|new)(?=,|$)| (?:but|and) {DEGREE}{SAME}(?=,|$)", ""),
    (rf"\b(is|are|remains?) {DEGREE}{SAME} (?=with\b|in the\b|and (?:\w+ )?(?:represent|reflect))", r"\1 present "),
    (rf"\b{DEGREE}(?:stable|unchanged)(?: and|,) ", ""),
    (r"^(?:there (?:is|has been) )?no (?:significant |interval )*change (?:(?:in|of) )?(?:the )?(?=\w)", "stable "),
    (r"^in the interval,? ", ""),
    (r"^(?:there (?:is|has been) )?(?:an? )?(?:interval )?(?:development|placement|redemonstration) of ", ""),
    (rf"^(?:again|redemonstrated)(?: {SEEN})? (is|are) ", r"there \1 "),
    (rf"^again {SEEN} ", ""),
    (r"\b(?:once )?again,? |\bstill |\bnow ", ""),
    (r"\bre-?demonstrated$", "seen"),
    (r"\bremains\b", "is"),
    (r"\bremain\b", "are"),
    (r"\bpersists$", "is present"),
    (r"\bpersist$", "are present"),
    (rf"\b(is|are|appears?) {DEGREE}{SAME}$", r"\1 present"),
    (rf"(?: ha(?:s|ve))? {DEGREE}{SAME}$", " present"),
    (rf"\b{DEGREE}(?:stable|unchanged|similar) (?:appearance|position|configuration) of (?:the )?", "stable "),
    (
        rf"\b{DEGREE}(?:stable|unchanged|persistent|continued|re-?demonstrated|{CHANGED})(?:.appearing)? (?!{ANATOMY})",
        "",
    ),
]
REWRITES = [(re.compile(pattern, re.IGNORECASE), text) for pattern, text in RESTORED + COMPARISONS]

NOT_FROM_THE_IMAGES = re.compile(
    # What is left of a comparison
    rf"\b(?:stable|unchanged|interval|previously|compar|since\b|improv|worsen|resol(?:v|ution)|remov|persist|no longer"
    rf"|progress(?:ed|ion)|increasing|decreasing|(?:in|de)crease in|(?:no|without) (?:\w+ )?change\b|similar to"
    rf"|ha(?:s|ve) (?:\w+ )?(?:been|increased|decreased|developed|changed|cleared)|{EARLIER} (?:\w+ )?{EXAM}"
    r"|^(?:this|these) \w+ (?:\w+ )?(?:in|de)creased"
    # Advice, history and messages
    r"|recommend|consider\b|correlat|follow-? ?up|further (?:eval|imag|char)|please|discuss|notif|telephone|Dr\b"
    r"|history|known\b|CT\b|if\b)"
    # Normal anatomy that was only called unchanged
    r"|\b(?:silhouettes?|contours?|heart|size|mediastinum|lungs|structures|findings|appearance|these|this|vascula\w+)"
    r" (?:is |are |appears? )?present$",
    re.IGNORECASE,
)


def clean_sentences(text: str) -> list[str]:
    """Cased sentences without placeholders, comparisons, advice, list numbers or repeats.

    A sentence that states a finding is rewritten where it can be: "Stable mild cardiomegaly" keeps its finding.
    """
    kept: dict[str, str] = {}
    for piece in SENTENCE_END.split(text):
        if sentence := clean_sentence(piece):
            kept.setdefault(sentence.lower(), sentence)
    return list(kept.values())


@lru_cache(maxsize=2**14)  # most sentences of a corpus are repeats
def clean_sentence(sentence: str) -> str:
    sentence = re.sub(r"^\d+[.)](?!\d) ?|[ .;:]+$", "", " ".join(sentence.split()))
    if denial := NO_CHANGE.search(sentence):
        sentence = re.sub(r"(?i)(?:\W|\b(?:there|is|are|with|and|but)\b)+$", "", sentence[: denial.start()])
    for pattern, replacement in REWRITES:
        sentence = pattern.sub(replacement, sentence)
    clauses = sentence.split(", ")
    # Only trailing clauses can go: the first holds the subject, and any negation of the rest.
    while len(clauses) > 1 and unusable(clauses[-1]):
        clauses.pop()
    sentence = ", ".join(clauses).strip(" ,")
    if unusable(sentence) or not re.search(r"[A-Za-z]{3}", sentence):
        return ""
    return f"{sentence[0].upper()}{sentence[1:]}."


def unusable(text: str) -> bool:
    return bool(PLACEHOLDER.search(text) or NOT_FROM_THE_IMAGES.search(text))
