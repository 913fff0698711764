import pytest

from spacy_components.staging import SYSTEMS, Clinical, Spread, Tumor, child_pugh_classes, reasons, stage

WELL = Clinical(child_pugh="A", ecog=0, afp=10)


def one(mm, kind="hcc", treated=False):
    return Tumor((1, 1), (mm, mm), kind, treated)


def stages(*tumors, clinical=WELL, **spread):
    return stage(tumors, Spread(**spread), clinical).stages


@pytest.mark.parametrize(
    "sizes, expected",
    [
        ([19], "T1a, T1, 0, within, within, T1"),
        ([20], "T1a, T1, 0, within, within, T2"),
        ([21], "T1b, T1, A, within, within, T2"),
        ([50], "T1b, T1, A, within, within, T2"),
        ([51], "T1b, T1, A, beyond, within, beyond T2"),
        ([65], "T1b, T1, A, beyond, within, beyond T2"),
        ([66], "T1b, T1, A, beyond, beyond, beyond T2"),
        ([30, 30, 20], "T2, T2, A, within, within, T2"),
        ([30, 30, 30], "T2, T2, A, within, within, T2"),
        ([31, 10], "T2, T2, B, beyond, within, beyond T2"),
        ([45, 35], "T2, T2, B, beyond, within, beyond T2"),
        ([45, 35.1], "T2, T2, B, beyond, beyond, beyond T2"),
        ([50, 10], "T2, T2, B, beyond, beyond, beyond T2"),
        ([51, 10], "T3, T3a, B, beyond, beyond, beyond T2"),
        ([10] * 4, "T2, T2, B, beyond, beyond, beyond T2"),
        ([(0.1 + 0.2) * 100, 10], "T2, T2, A, within, within, T2"),
    ],
)
def test_size_boundaries(sizes, expected):
    got = stages(*map(one, sizes))
    keys = ("ajcc8_t", "ajcc7_t", "bclc", "milan", "ucsf", "optn")
    assert [got[key] for key in keys] == [[value] for value in expected.split(", ")]
    assert got["missing"] == []


@pytest.mark.parametrize(
    "mm, spread, ajcc8, ajcc7",
    [
        (20, {"vascular_invasion": True, "vein": "branch"}, ["IA"], ["II"]),
        (21, {"vascular_invasion": True, "vein": "branch"}, ["II"], ["II"]),
        (21, {"vascular_invasion": True, "vein": "major"}, ["IIIB"], ["IIIB"]),
        (21, {"vascular_invasion": True}, ["II", "IIIB"], ["II", "IIIB"]),
        (21, {"organ_invasion": True}, ["IIIB"], ["IIIC"]),
        (21, {"regional_nodes": True}, ["IVA"], ["IVA"]),
        (21, {"regional_nodes": True, "distant_metastasis": True}, ["IVB"], ["IVB"]),
    ],
)
def test_spread(mm, spread, ajcc8, ajcc7):
    got = stages(one(mm), **spread)
    assert (got["ajcc8"], got["ajcc7"]) == (ajcc8, ajcc7)
    assert (got["bclc"], got["milan"], got["ucsf"], got["optn"]) == (["C"], ["beyond"], ["beyond"], ["beyond T2"])


def test_hedged_invasion_counts_both_ways():
    got = stages(one(60), vascular_invasion=None, vein="major")
    assert (got["ajcc8_t"], got["missing"]) == (["T1b", "T4"], ["vascular_invasion"])


def test_another_study_overrides_distant_metastasis():
    assert stages(one(25), clinical=Clinical(distant_metastasis=True))["ajcc8"] == ["IVB"]
    assert stages(one(25), clinical=Clinical(distant_metastasis=False), distant_metastasis=None)["ajcc_m"] == ["M0"]


@pytest.mark.parametrize(
    "mm, clinical, bclc",
    [
        (20, Clinical("B", 0), ["A"]),
        (40, Clinical("A", 2), ["C"]),
        (40, Clinical("A", 3), ["D"]),
        (40, Clinical("C", 0), ["A", "D"]),
        (40, Clinical("C", 0, transplant_candidate=True), ["A"]),
        (40, Clinical("C", 0, transplant_candidate=False), ["D"]),
        (20, Clinical(), ["0", "A", "C", "D"]),
    ],
)
def test_bclc(mm, clinical, bclc):
    assert stages(one(mm), clinical=clinical)["bclc"] == bclc


def test_missing_names_unknown_clinical_inputs():
    assert stages(one(40), clinical=Clinical())["missing"] == ["afp", "child_pugh", "ecog", "transplant_candidate"]


def test_clip():
    assert stages(one(40), clinical=Clinical("B", afp=400))["clip"] == [2]
    assert stages(one(40), clinical=Clinical("A", afp=(0, 399.999)))["clip"] == [0]
    assert stages(one(40), clinical=Clinical("A", afp=(200, None)))["clip"] == [0, 1]
    assert stages(one(110), one(10), over_half=None, portal_thrombosis=True)["clip"] == [2, 3]


@pytest.mark.parametrize(
    "items, classes",
    [
        ((1.9, 3.6, 1.6, "none", 0), "A"),
        ((2, 3.6, 1.6, "none", 0), "A"),
        ((2, 3.5, 1.6, "none", 0), "B"),
        ((3, 2.8, 2.3, "mild", 0), "B"),
        ((3, 2.8, 2.3, "mild", 1), "C"),
        ((3.1, 2.7, 1.7, "none", 0), "C"),
        ((3.1, 2.7, 2.4, None, None), "C"),
        ((1, 4, 1, "none", None), "AB"),
    ],
)
def test_child_pugh_from_items(items, classes):
    names = ("bilirubin_mg_dl", "albumin_g_dl", "inr", "ascites", "encephalopathy")
    assert child_pugh_classes(Clinical(**dict(zip(names, items, strict=True)))) == tuple(classes)


def test_child_pugh_scores_in_the_unit_supplied():
    clinical = Clinical(albumin_g_dl=4, prothrombin_seconds_over=4, ascites="none", encephalopathy=0)
    assert child_pugh_classes(clinical._replace(bilirubin_umol_l=33.9)) == ("A",)
    assert child_pugh_classes(clinical._replace(bilirubin_umol_l=34)) == ("B",)


@pytest.mark.parametrize(
    "sizes, expected",
    [
        ([50], "not needed"),
        ([80], "eligible"),
        ([81], "not eligible"),
        ([50, 30], "eligible"),
        ([51, 10], "not eligible"),
        ([50, 31], "not eligible"),
        ([29, 10, 10, 10, 10], "eligible"),
        ([30, 10, 10, 10], "not eligible"),
        ([10] * 6, "not eligible"),
    ],
)
def test_optn_downstaging(sizes, expected):
    assert stages(*map(one, sizes))["optn_downstaging"] == [expected]


def test_optn_afp():
    assert stages(one(30), clinical=Clinical(afp=1000))["optn_afp"] == ["within"]
    assert stages(one(30), clinical=Clinical(afp=1001))["optn_afp"] == ["beyond"]
    treated = one(30, treated=True)
    assert stages(treated, clinical=Clinical(afp=500))["optn_afp"] == ["within", "beyond"]
    assert stages(treated, clinical=Clinical(afp=500, peak_afp=2000))["optn_afp"] == ["beyond"]
    assert stages(treated, clinical=Clinical(afp=499, peak_afp=2000))["optn_afp"] == ["within"]


@pytest.mark.parametrize("kind", ["probable", "possible", "other_cancer"])
def test_a_doubtful_lesion_settles_nothing(kind):
    got = stages(one(46), one(13, kind))
    assert (got["milan"], got["optn"], got["missing"]) == (["within", "beyond"], ["T2"], ["lesions"])


@pytest.mark.parametrize("kind", ["probable", "malignant"])
def test_staged_but_not_for_optn(kind):
    got = stages(one(30, kind), one(60, "excluded"), vascular_invasion=None)
    assert (got["bclc_by_imaging"], got["optn"]) == (["A", "C"], [])


def test_bounds_are_used():
    assert stages(Tumor((1, 1), (0, 9.9), "hcc"))["ajcc8_t"] == ["T1a"]
    assert stages(Tumor((1, 1), (50, None), "hcc"))["ajcc8_t"] == ["T1b"]
    assert stages(Tumor((1, 1), (50, None), "hcc"))["milan"] == ["within", "beyond"]
    assert stages(Tumor((2, None), (25, 25), "hcc"))["bclc_by_imaging"] == ["A", "B"]
    assert stages(Tumor((2, 2), (40, 40), "hcc"))["ucsf"] == ["within"]
    assert stages(Tumor((2, 2), (41, 41), "hcc"))["ucsf"] == ["within", "beyond"]


@pytest.mark.parametrize(
    "tumors, basis",
    [
        ([], "no tumor"),
        ([one(30, "excluded"), one(30, "possible")], "no tumor"),
        ([one(30, "nonviable")], "no viable tumor"),
        ([one(30, "other_cancer"), one(30, "malignant")], "not HCC"),
        ([one(30, "nonviable"), one(20)], "after treatment"),
        ([one(30, treated=True)], "after treatment"),
        ([one(30)], "untreated"),
    ],
)
def test_basis(tumors, basis):
    got = stage(tumors, Spread())
    assert got.basis == basis
    assert list(got.stages) == [*SYSTEMS, "missing"]
    assert any(got.stages.values()) == (basis in ("untreated", "after treatment"))


def test_tumor_in_a_vein_is_staged_with_no_mass():
    got = stages(vascular_invasion=True, vein="major")
    assert (got["ajcc8_t"], got["milan"], got["optn"]) == (["T4"], ["beyond"], ["beyond T2"])


def test_results_do_not_share_lists():
    stages(one(25))["milan"].append("changed")
    assert stages(one(25))["milan"] == ["within"]


def test_bad_inputs_are_refused():
    for tumor, clinical in [(one(9, "HCC"), WELL), (Tumor((3, 2), (9, 9), "hcc"), WELL), (one(9), Clinical(ecog=5))]:
        with pytest.raises(ValueError):
            stages(tumor, clinical=clinical)


def test_reasons():
    got = reasons([one(46), one(13, "probable")], Spread(regional_nodes=None), Clinical("B", afp=(0, 4.999)))
    assert got["milan"] == (
        "1 tumor of 46 mm; 1 doubtful lesion of 13 mm counted both ways; possible regional node metastasis."
    )
    assert got["clip"].endswith("no portal thrombosis; Child-Pugh B; AFP up to 5 ng/mL.")
    assert reasons([], Spread(True, "major"))["milan"] == "No discrete mass; tumor in a major vein."
    assert reasons([], Spread())["bclc"] == "No malignant liver lesion is reported."
