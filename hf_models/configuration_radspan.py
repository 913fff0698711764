"""Everything about a report generator but its weights."""

from dataclasses import field

from huggingface_hub.dataclasses import strict
from transformers import PreTrainedConfig

FORMAT_VERSION = 1


@strict
class RadspanConfig(PreTrainedConfig):
    """The fields are described in docs/training-generator.md."""

    model_type = "radspan_chest"

    format_version: int = FORMAT_VERSION
    training_ids: list[str] = field(default_factory=list)

    image_size: int = 256
    blocks: list[int] = field(default_factory=lambda: [6, 12, 24, 16])
    growth: int = 32

    findings: list[str] = field(default_factory=list)
    concepts: list[str] = field(default_factory=list)
    edges: list[list[str]] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    graph_layer: str = "ours"
    graph_layers: int = 3
    graph_hidden_size: int = 64
    tied_nodes: bool = True
    lateral_weight: float = 0.4
    classifier_dropout: float = 0.2

    thresholds: dict[str, float] = field(default_factory=dict)
    normal_gate: float = 1.0
    hedge_below: float = 0.3

    words: list[str] = field(default_factory=list)
    subjects: dict[str, dict] = field(default_factory=dict)
    topics: list[str] = field(default_factory=list)
    context_size: int = 64
    attention_size: int = 64
    topic_size: int = 128
    embedding_size: int = 100
    word_size: int = 256
    decoder_dropout: float = 0.3
    max_sentences: int = 16
    max_words: int = 20
    beams: int = 1

    def validate_format_version(self) -> None:
        if self.format_version > FORMAT_VERSION:
            raise ValueError(f"the checkpoint has format {self.format_version}, which needs a newer radspan")

    @property
    def nodes(self) -> list[str]:
        """The primary nodes, then the auxiliary ones. The global node has no name."""
        return self.findings + self.concepts

    @property
    def outputs(self) -> list[str]:
        """What the classifier scores."""
        return self.nodes + [f"detail:{name}" for name in self.details]
