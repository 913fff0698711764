import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from radspan.chest.corpora import clean_sentences


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("1. No effusion. 2. heart size is normal", "No effusion. Heart size is normal."),
        ("A 2.5 cm nodule.. No effusion. NO EFFUSION.", "A 2.5 cm nodule. No effusion."),
        ("Stable mild cardiomegaly.", "Mild cardiomegaly."),
        ("Mild cardiomegaly, unchanged from the prior study.", "Mild cardiomegaly."),
        ("No change in the left pneumothorax.", "Left pneumothorax."),
        ("Basal scarring is again seen.", "Basal scarring is seen."),
        ("The hiatal hernia is unchanged.", "The hiatal hernia is present."),
        ("Interval placement of a catheter.", "A catheter."),
        ("The lungs remain hyperexpanded.", "The lungs are hyperexpanded."),
        ("Evidence of prior granulomatous disease.", "Evidence of prior granulomatous disease."),
        ("Calcified lymph XXXX.", "Calcified lymph nodes."),
        ("XXXX opacities in the base, XXXX atelectasis.", "Opacities in the base, likely atelectasis."),
        ("Hyperinflated lungs, or good XXXX.", "Hyperinflated lungs."),
    ],
)
def test_findings_survive_cleaning(text, cleaned):
    assert " ".join(clean_sentences(text)) == cleaned


@pytest.mark.parametrize(
    "text",
    [
        "The XXXX are intact.",
        "Seen on ___.",
        "The mediastinum is stable.",
        "Stable cardiomediastinal silhouette.",
        "No interval change.",
        "The effusion has resolved.",
        "The catheter has been removed.",
        "Recommend follow-up to exclude a mass.",
        "Findings were discussed with Dr. XXXX.",
        # Dropping "new" would deny a finding that may well be there.
        "No new opacity.",
        "No worsening effusion.",
    ],
)
def test_what_the_images_cannot_show_is_dropped(text):
    assert clean_sentences(text) == []


PIECES = ["XXXX", "x-XXXX", "stable", "unchanged", "no", "effusion", "compared to prior", "is", ",", ".", "1.", "\n"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_no_placeholder_comparison_or_repeat_is_left(text):
    sentences = [sentence.lower() for sentence in clean_sentences(text)]
    assert len(set(sentences)) == len(sentences)
    assert not any(word in sentence for sentence in sentences for word in ("xxxx", "stable", "unchanged", "compared"))
