"""The 20 classes from the MeSH terms that the authors of IU X-ray assigned to each report."""

from collections.abc import Iterable

from spacy_components.chest.classes import label_vector

NORMAL = {"normal", "no indexing"}
KEYWORDS = {
    "cardiomegaly": ["cardiomegaly"],
    "scoliosis": ["scoliosis", "degenerative"],
    "fracture": ["fractures bone"],
    "effusion": ["pleural effusion"],
    "thickening": ["thickening"],
    "pneumothorax": ["pneumothorax"],
    "hernia": ["hernia hiatal"],
    "calcinosis": ["calcinosis"],
    "emphysema": ["emphysema"],
    "pneumonia": ["pneumonia", "infiltrate", "consolidation"],
    "edema": ["pulmonary edema"],
    "atelectasis": ["pulmonary atelectasis"],
    "cicatrix": ["cicatrix"],
    "opacity": ["opacity"],
    "lesion": ["nodule", "mass"],
    "airspace_disease": ["airspace disease"],
    "hypoinflation": ["hypoinflation", "hyperdistention"],
    "medical_device": ["catheters indwelling", "surgical instruments", "tube inserted", "medical device"],
}


def mesh_labels(terms: Iterable[str]) -> list[int]:
    """The paper's labels, except that the qualifier "abnormal" does not make a study normal."""
    plain = [term.lower().replace(",", "").strip() for term in terms]
    present = {name for name, words in KEYWORDS.items() if any(word in term for word in words for term in plain)}
    if NORMAL.intersection(plain):
        present.add("normal")
    return label_vector(present or {"other"})
