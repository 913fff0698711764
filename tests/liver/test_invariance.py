"""Rewritings that must not change a result. Run this file as a script for the rates over the whole corpus."""

import random
import re
import textwrap

import pytest

ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"]
OTHER_ORGANS = [
    "There is a 2.2 cm simple cyst in the left kidney.",
    "The spleen measures 13 cm.",
    "A 12 mm right adrenal nodule is consistent with an adenoma.",
    "No pancreatic mass is seen.",
]
_NUMBER = r"\d+(?:\.\d+)?"
_SIZE = re.compile(rf"(?<![\d.,]){_NUMBER}(?:(?: ?[x×*] ?|[-–]| and | to | by |, ){_NUMBER})*[ -]?([cm]m)\b")
_NUMERAL = r"(?:[1-8]|VI{0,3}|IV|I{1,3})"
_SEGMENTS = re.compile(
    rf"\b[Ss]egments? {_NUMERAL}[ab]?(?:(?:/|-|, | and ){_NUMERAL}[ab]?)*\b(?![.,]?\d| ?[cm]m| ?x| \w+s\b)"
)


def rewrapped(text, rng):
    width = rng.randint(60, 100)
    lines = (textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False) for line in text.split("\n"))
    return "\n".join(lines) if max(map(len, text.split("\n"))) > width else text


def upper_cased(text, rng):
    return text.upper()


def crlf(text, rng):
    return text.replace("\r\n", "\n").replace("\n", "\r\n")


def other_unit(text, rng):
    def convert(size):
        if re.search(r"(?i)(seg\w*\.?|series|image|lesion|observation) $|[a-z/]$|[x×] $", text[: size.start()]):
            return size[0]  # the first number is a label, or the size began earlier
        factor, unit = (10, "mm") if size[1] == "cm" else (0.1, "cm")
        return re.sub(_NUMBER, lambda number: f"{float(number[0]) * factor:g}", size[0][:-2]) + unit

    return _SIZE.sub(convert, text)


def other_numerals(text, rng):
    def convert(numeral):
        return ROMAN[int(numeral[0]) - 1] if numeral[0].isdigit() else str(ROMAN.index(numeral[0]) + 1)

    return _SEGMENTS.sub(lambda segments: re.sub(_NUMERAL, convert, segments[0]), text)


def another_organ(text, rng):
    """One more sentence at the end of a paragraph."""
    ends = [end.end() for end in re.finditer(r"\.(?=\n\n|\s*\Z)", text)] or [len(text)]
    place = rng.choice(ends)
    return f"{text[:place]}{' ' if text[place - 1] == '.' else chr(10)}{rng.choice(OTHER_ORGANS)}{text[place:]}"


REWRITINGS = [rewrapped, upper_cased, crlf, other_unit, other_numerals, another_organ]


def result(doc):
    lesions = sorted(repr(lesion[:4]) for lesion in doc._.lesions)
    return lesions, doc._.tumor_summary._replace(evidence={}), doc._.stages


def changed(nlp, rewrite, texts, results):
    pairs = ((text, rewrite(text, random.Random(text)), before) for text, before in zip(texts, results, strict=True))
    return [(text, new) for text, new, before in pairs if new != text and result(nlp(new)) != before]


def written_report(rng):
    segments, lesions = rng.sample(range(1, 9), rng.randint(1, 3)), []
    for segment, mm in zip(segments, rng.sample(range(11, 90, 7), 3), strict=False):
        lesions.append((segment, f"{mm / 10} cm", rng.choice(["HCC", "hemangioma", "cyst", "metastasis"])))
    wordings = [
        "There is a {1} well defined lesion in segment {0}, which has not changed since the previous examination.",
        "In segment {0} there is an enhancing mass that measures {1} (previously 0.9 cm), with no central necrosis.",
    ]
    findings = " ".join(rng.choice(wordings).format(*lesion) for lesion in lesions)
    vein = rng.choice(["The portal vein is patent.", "There is tumor thrombus in the right portal vein."])
    point = "{0}. The {2} lesion in segment {1} is consistent with {3}."
    points = "\n".join(point.format(number, *lesion) for number, lesion in enumerate(lesions, 1))
    return f"History: Cirrhosis.\n\nFindings:\nLiver: {findings} {vein}\n\nImpression:\n{points}"


@pytest.fixture(scope="module")
def written(nlp):
    texts = [written_report(random.Random(seed)) for seed in range(40)]
    return texts, list(map(result, nlp.pipe(texts)))


@pytest.fixture(scope="module")
def sampled(nlp, corpus):
    texts = random.Random(0).sample(corpus, 150)
    return texts, list(map(result, nlp.pipe(texts)))


@pytest.mark.parametrize("rewrite", REWRITINGS)
def test_no_plain_report_changes(nlp, written, rewrite):
    assert all(rewrite(text, random.Random(text)) != text for text in written[0])
    assert changed(nlp, rewrite, *written) == []


@pytest.mark.parametrize("rewrite", REWRITINGS)
def test_few_corpus_reports_change(nlp, sampled, rewrite):
    """Line breaks and capitals carry meaning in some styles, and learned steps can tip on a close call."""
    assert len(changed(nlp, rewrite, *sampled)) <= (0 if rewrite is crlf else 3)


if __name__ == "__main__":
    import json
    from pathlib import Path

    import radspan

    paths = sorted((Path(__file__).parents[2] / "assets" / "liver" / "corpus").glob("*.jsonl"))
    texts = [json.loads(line)["text"] for path in paths for line in path.read_bytes().splitlines()]
    nlp = radspan.load()
    results = list(map(result, nlp.pipe(texts)))
    for rewrite in REWRITINGS:
        print(f"{rewrite.__name__}: {len(changed(nlp, rewrite, texts, results))} of {len(texts)} results change")
