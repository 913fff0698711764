"""Whether a picture is a frontal chest radiograph, a lateral one, or neither, told from a thumbnail."""

from torch import Tensor, nn
from torch.nn import functional as F

FRONTAL, LATERAL, OTHER, DOUBTFUL = range(4)
THUMBNAIL = 64
# In log odds. Half of the training pictures are no chests, and far fewer of those in use.
BENEFIT_OF_DOUBT = 0.7
# Under this probability of being no chest, a picture may be a poor lateral view.
SURE = 0.92


class ViewCheck(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for inputs, outputs in ((1, 16), (16, 32), (32, 48), (48, 64)):
            layers += [nn.Conv2d(inputs, outputs, 3, 2, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]
        self.layers = nn.Sequential(*layers, nn.Flatten(), nn.Linear(64 * 16, 64), nn.ReLU(), nn.Linear(64, 3))

    def forward(self, pixels: Tensor) -> Tensor:
        thumbnails = F.adaptive_avg_pool2d(pixels[:, None], THUMBNAIL)
        return self.layers(F.layer_norm(thumbnails, thumbnails.shape[1:]))

    def kinds(self, pixels: Tensor) -> list[int]:
        logits = self(pixels)
        doubtful = logits.softmax(1)[:, OTHER] < SURE
        logits[:, OTHER] -= BENEFIT_OF_DOUBT
        kinds = logits.argmax(1)
        return kinds.masked_fill((kinds == OTHER) & doubtful, DOUBTFUL).tolist()


def arrangement(kinds: list[int]) -> tuple[list[int], str | None]:
    """Which of a study's images to read, frontal first, and a note if that is not as they were given."""
    if kinds == [FRONTAL, DOUBTFUL]:
        return [0], "The second image was not recognized as a lateral chest view, so only the first was read."
    if max(kinds) >= OTHER:
        which = ("first " if kinds[0] >= OTHER else "second ") if len(kinds) > 1 else ""
        raise ValueError(f"the {which}image does not look like a chest radiograph, upright and with white bones")
    if FRONTAL not in kinds:
        raise ValueError("the study has no frontal view")
    if kinds == [LATERAL, FRONTAL]:
        return [1, 0], "The views were swapped, and were put right."
    if kinds == [FRONTAL, FRONTAL]:
        return [0], "Both images are frontal, so only the first was read."
    return list(range(len(kinds))), None
