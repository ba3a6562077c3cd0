"""RoBERTa, with a scorer for pairs of head words."""

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from recipes.teacher.passages import Lesson, Passage

ENCODER = "FacebookAI/roberta-base"
LAYERS, FROZEN = 10, 3  # of its 12: the top ones serve its own task, and the bottom ones need no change
UNITS = 192


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            num_hidden_layers=LAYERS,
            attn_implementation="eager",
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        for frozen in (self.encoder.embeddings, self.encoder.encoder.layer[:FROZEN]):
            frozen.requires_grad_(False)
        config = self.encoder.config
        self.head = nn.ModuleDict(
            {
                "word": nn.Sequential(nn.LayerNorm(config.hidden_size), nn.Dropout(0.15)),
                "roles": nn.Linear(config.hidden_size, 5 * UNITS),
                "kind": nn.Embedding(8, 5 * UNITS),
                "attention": nn.Linear(2 * (LAYERS - FROZEN) * config.num_attention_heads, UNITS),
                "distance": nn.Embedding(16 * 8 * 4, UNITS),
                "pair": nn.Sequential(nn.GELU(), nn.Linear(UNITS, UNITS), nn.GELU(), nn.Linear(UNITS, 1)),
                "none": nn.Sequential(nn.GELU(), nn.Linear(UNITS, 1)),
            }
        )
        for name in ("kind", "distance"):
            nn.init.normal_(self.head[name].weight, std=0.05)

    def forward(self, passage: Passage) -> torch.Tensor:
        """The score of each earlier mention as each one's antecedent, and on the diagonal that of none."""
        encoded = self.tokenizer(passage.text, truncation=True, return_offsets_mapping=True)
        ends = [end for _, end in encoded["offset_mapping"][:-1]]
        tokens = torch.from_numpy(np.searchsorted(ends, passage.characters, "right"))
        output = self.encoder(torch.tensor([encoded["input_ids"]]), output_attentions=True)

        head, size = self.head, len(tokens)
        roles = head["roles"](head["word"](output.last_hidden_state[0, tokens]))
        roles = roles + head["kind"](torch.from_numpy(passage.mentions["kind"].astype(np.int64)))
        as_anaphor, as_antecedent, query, key, alone = roles.chunk(5, dim=1)
        later, earlier = torch.tril_indices(size, size, -1)
        # Some attention heads follow coreference before any fine-tuning, which gives it a head start.
        places = torch.stack([tokens[later], tokens[earlier]])
        places = (places * len(encoded["input_ids"]) + places.flip(0)).flatten()
        attention = torch.cat(
            [layer[0].detach().flatten(1).index_select(1, places) for layer in output.attentions[FROZEN:]]
        )
        attention = attention.view(2 * len(attention), len(later)).T.sqrt()
        pairs = head["pair"](
            as_anaphor.index_select(0, later)
            + as_antecedent.index_select(0, earlier)
            + query.index_select(0, later) * key.index_select(0, earlier)
            + head["attention"](6 * attention)
            + head["distance"](torch.from_numpy(_distances(passage, later.numpy(), earlier.numpy())))
        )
        scores = torch.full((size, size), -1e4).index_put((later, earlier), pairs[:, 0].float())
        return scores.diagonal_scatter(head["none"](alone)[:, 0].float())

    def loss(self, lesson: Lesson) -> torch.Tensor:
        scores = self(lesson.passage)
        known, right = (
            scores.masked_fill(torch.from_numpy(~mask), -1e4).logsumexp(1)
            for mask in (lesson.known, lesson.right)
        )
        return (torch.from_numpy(lesson.weights) * (known - right)).sum()


def _distances(passage: Passage, later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    words, speakers = passage.words, passage.speakers
    mentions = np.minimum(2 * np.log2(later - earlier), 15).astype(np.int64)
    sentences = np.minimum(words["sentence"][later] - words["sentence"][earlier], 7)
    alike = 2 * (words["key"][later] == words["key"][earlier]) + (speakers[later] == speakers[earlier])
    return (mentions * 8 + sentences) * 4 + alike
