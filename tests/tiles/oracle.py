"""The layers in plain floating point, from a file's arrays."""

import numpy as np


class PlainLayers:
    def __init__(self, arrays):
        self.arrays = arrays

    def both_ways(self, layer, inputs):
        forward = self.lstm(f"{layer}.forward", inputs)
        return np.hstack([forward, self.lstm(f"{layer}.backward", inputs[::-1])[::-1]])

    def lstm(self, name, inputs):
        from_state, states = self.matrix(f"{name}.state"), []
        state = cell = np.zeros(from_state.shape[1])
        for gates in self.affine(f"{name}.input", inputs):
            keep, candidate, output = np.tanh(gates + from_state @ state).reshape(3, -1)
            cell = (1 + keep) / 2 * cell + (1 - keep) / 2 * candidate
            state = (1 + output) / 2 * 1.3 * np.tanh(cell)
            states.append(state)
        return np.array(states)

    def affine(self, name, inputs):
        return inputs @ self.matrix(name).T + self.arrays[f"{name}.biases"] / 256

    def matrix(self, name):
        weights = self.arrays[f"{name}.weights"]
        columns = np.arange(weights.shape[1])
        return weights * (self.arrays[f"{name}.scales"][:, columns // 64, columns // 2 % 2] * (63 / 2**22))
