"""The network's shape, which its training and its file share.

a word's vector and features ─► two bidirectional LSTMs ─► a mention's vector ─► its roles ─► a pair's score
"""

from collections.abc import Iterator

from fastcoref.tiles.layers import STATE_WIDTH

KIND = "medium model's network"
DESIGN = 1

WORD_WIDTH = 128
MENTION_WIDTH = 192
PAIR_WIDTH, HIDDEN_WIDTH = 128, 64
LAYERS = 2
DIRECTIONS = ("forward", "backward")

# A mention is read from both layers' states at its head, the top one's at its governor, and two words.
MENTION_INPUTS = 3 * 2 * STATE_WIDTH + 2 * WORD_WIDTH
READ_IN_CONTEXT = (True, True, False)  # of the three words that `features.find_anchors` gives
# As an anaphor and as a candidate, a mention has one vector that is added and one that is multiplied.
ROLE_WIDTH = 2 * PAIR_WIDTH


def matrices() -> Iterator[tuple[str, int, int]]:
    """Each one's name, outputs and inputs."""
    for layer in range(LAYERS):
        for direction in DIRECTIONS:
            yield f"{layer}.{direction}.input", 3 * STATE_WIDTH, 2 * STATE_WIDTH if layer else WORD_WIDTH
            yield f"{layer}.{direction}.state", 3 * STATE_WIDTH, STATE_WIDTH
    yield "mention", MENTION_WIDTH, MENTION_INPUTS
    yield "anaphor", ROLE_WIDTH, MENTION_WIDTH
    yield "candidate", ROLE_WIDTH, MENTION_WIDTH
    yield "hidden", HIDDEN_WIDTH, PAIR_WIDTH
    yield "score", HIDDEN_WIDTH, HIDDEN_WIDTH  # a tile has 64 outputs, and only the first is used
