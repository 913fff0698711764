"""The timeline as a table narrow enough for a terminal."""

from radspan.writers.columns import Column

from .timeline import Row

READABLE_COLUMNS = [
    Column(name, "text", "") for name in ("patient", "date", "lesion", "segments", "mm", "change", "milan", "notes")
]


def readable(row: Row) -> Row:
    notes = [
        row["status"] not in ("baseline", "followed") and row["status"],
        row["threshold_growth"] and "threshold growth",
        row["treatment"],
        row["milan_change"] and f"{row['milan_change']} Milan",
        row["review"] and f"CHECK: {row['review']}",
        row["error"] and f"ERROR in {row['id']}: {row['error']}",
    ]
    lesion = [row["lesion"], row["group"] and "several", row["category"] or row["class"]]
    return row | {
        "lesion": " ".join(map(str, filter(None, lesion))),
        "mm": row["size_mm"] and f"{row['size_mm']:g}",
        "change": None if row["days"] is None else f"{row['growth_percent']:+.0f}% in {row['days']} days",
        "notes": "; ".join(note for note in notes if note),
    }
