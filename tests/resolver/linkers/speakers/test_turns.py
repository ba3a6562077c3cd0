import numpy as np

from fastcoref.resolver.linkers.speakers.turns import answered_voices
from fastcoref.resolver.mentions.voices import TURN

ANN, BO, CY, DIRECTION = 11, 12, 13, 10


def test_a_turn_answers_the_last_other_label_of_its_document():
    turns = np.zeros(7, TURN)
    turns["voice"] = ANN, DIRECTION, ANN, BO, DIRECTION, CY, 14
    turns["label"], turns["document"][-1] = turns["voice"] != DIRECTION, 1
    assert answered_voices(turns).tolist() == [BO, -1, BO, ANN, -1, BO, -1]
