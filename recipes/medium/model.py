"""The network in floating point. `fastcoref.resolver.scorers.distilled.network` is the same in integers."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from fastcoref.resolver.scorers.distilled import design
from fastcoref.resolver.scorers.distilled.features import OF_MENTIONS, OF_PAIRS, OF_WORDS, Features
from recipes.parser.model import STATE_GAIN, STATIC_GAIN, Dropout, Layer

RAMP_TOP = 2  # a ramp is a rectifier that levels off here, so that its values fit a byte
DROPOUT = 0.1


class Inputs(NamedTuple):
    """Some passages. Words go by position and then by passage, and count in that order."""

    words: Tensor  # places in the vectors that the model is given
    is_word: Tensor  # false for the padding
    word_codes: Tensor
    anchors: Tensor  # by mention
    mention_codes: Tensor
    anaphors: Tensor  # mentions
    owners: Tensor  # by pair, a place in `anaphors`
    candidates: Tensor  # by pair, a mention; one past the last is nobody
    pair_codes: Tensor


class FeatureRows(nn.Module):
    """Adds up the rows of some features' values. The table is kept flat, so that Adam trains it, not Muon."""

    def __init__(self, features: Features, width: int) -> None:
        super().__init__()
        self._shape = features.rows, width
        self.flat = nn.Parameter(0.05 * torch.randn(features.rows * width))

    @property
    def table(self) -> Tensor:
        return self.flat.view(self._shape)

    def forward(self, codes: Tensor, sums: Tensor) -> Tensor:
        """A product with a matrix of ones and zeros has a faster gradient than a lookup."""
        is_present = torch.zeros(len(codes), self._shape[0]).scatter_(1, codes.long(), 1)
        return torch.addmm(sums, is_present, self.table)


def ramp(values: Tensor) -> Tensor:
    return functional.hardtanh(values, 0, RAMP_TOP)


class Model(nn.Module):
    def __init__(self, static: Tensor) -> None:
        super().__init__()
        self.static = static
        self.rows: Tensor  # what each word has learnt beyond its static vector
        self.register_buffer("rows", torch.zeros(len(static), design.WORD_WIDTH))
        self.projection = nn.Linear(static.shape[1], design.WORD_WIDTH, bias=False)
        self.word_features = FeatureRows(OF_WORDS, design.WORD_WIDTH)
        self.layers = nn.ModuleList(
            Layer(2 * design.STATE_WIDTH if layer else design.WORD_WIDTH, design.STATE_WIDTH)
            for layer in range(design.LAYERS)
        )
        self.mention = nn.Linear(design.MENTION_INPUTS, design.MENTION_WIDTH)
        self.mention_features = FeatureRows(OF_MENTIONS, design.MENTION_WIDTH)
        self.anaphor = nn.Linear(design.MENTION_WIDTH, design.ROLE_WIDTH)
        self.candidate = nn.Linear(design.MENTION_WIDTH, design.ROLE_WIDTH)
        self.nobody = nn.Parameter(0.3 * torch.randn(design.ROLE_WIDTH))
        self.pair_features = FeatureRows(OF_PAIRS, design.PAIR_WIDTH)
        self.hidden = nn.Linear(design.PAIR_WIDTH, design.HIDDEN_WIDTH)
        self.score = nn.Linear(design.HIDDEN_WIDTH, 1)
        self._dropped = Dropout(DROPOUT)

    def vectors(self, words: Tensor, rows: Tensor) -> Tensor:
        """Of some words of the vocabulary, given their own `rows`."""
        return self.projection(self.static[words]) * STATIC_GAIN + rows

    def embed(self, vectors: Tensor, inputs: Inputs) -> Tensor:
        sums = self.word_features(inputs.word_codes, vectors.index_select(0, inputs.words.flatten()))
        return torch.tanh(sums).view(*inputs.words.shape, -1) * inputs.is_word[..., None]

    def forward(self, vectors: Tensor, inputs: Inputs) -> Tensor:
        """Each pair's score."""
        words = self._dropped(self.embed(vectors, inputs))
        lower = self._dropped(self.layers[0](words) * STATE_GAIN)
        upper = self.layers[1](lower) * STATE_GAIN

        heads, governors, telling = inputs.anchors.T
        read = (lower, heads), (upper, heads), (upper, governors), (words, heads), (words, telling)
        sums = self.mention(torch.cat([each.flatten(0, 1).index_select(0, at) for each, at in read], dim=1))
        mentions = self._dropped(torch.tanh(self.mention_features(inputs.mention_codes, sums)))

        own, query = self.anaphor(mentions.index_select(0, inputs.anaphors)).chunk(2, dim=1)
        other, key = torch.cat([self.candidate(mentions), self.nobody[None]]).chunk(2, dim=1)
        sums = torch.addcmul(
            own.contiguous().index_select(0, inputs.owners)
            + other.contiguous().index_select(0, inputs.candidates),
            query.contiguous().index_select(0, inputs.owners),
            torch.tanh(key).index_select(0, inputs.candidates),
        )
        pairs = ramp(self.pair_features(inputs.pair_codes, sums))
        return self.score(ramp(self.hidden(pairs)))[:, 0]
