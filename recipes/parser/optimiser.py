"""Muon for the matrices, Adam for the biases, and Adagrad for the rows of features."""

import torch
from torch import Tensor, nn

MATRIX_RATE, BIAS_RATE, ROW_RATE = 0.006, 0.004, 0.06
MOMENTUM, WEIGHT_DECAY = 0.9, 0.03
_NEWTON_SCHULZ = ((4.0848, -6.8946, 2.9270), (3.7418, -5.5913, 2.3037), (2.8366, -3.0525, 1.2012))


class Optimiser:
    def __init__(self, model: nn.Module, weight_decay: float = WEIGHT_DECAY) -> None:
        self._weight_decay = weight_decay
        self._matrices = {p: torch.zeros_like(p) for p in model.parameters() if p.ndim == 2}
        self._adam = torch.optim.Adam([p for p in model.parameters() if p.ndim == 1], fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in self._matrices.items():
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 1 - MOMENTUM)
            update = _orthogonal(matrix.grad.lerp_(momentum, MOMENTUM))
            matrix.mul_(1 - rate * MATRIX_RATE * self._weight_decay)
            matrix.sub_(update, alpha=rate * MATRIX_RATE * 0.2 * max(matrix.shape) ** 0.5)
            matrix.grad = None
        self._adam.param_groups[0]["lr"] = rate * BIAS_RATE
        self._adam.step()
        self._adam.zero_grad()


class RowOptimiser:
    def __init__(self, rows: Tensor) -> None:
        self._rows, self._row_squares = rows, torch.full((len(rows), 1), 1e-8)

    @torch.no_grad()
    def step(self, rate: float, used: Tensor, row_gradients: Tensor) -> None:
        squares = self._row_squares[used] * 0.999 + row_gradients.square().mean(1, keepdim=True)
        self._row_squares[used] = squares
        self._rows.index_add_(0, used, row_gradients * squares.rsqrt(), alpha=-rate * ROW_RATE)
        self._rows[0] = 0


def _orthogonal(matrix: Tensor) -> Tensor:
    is_tall = matrix.shape[0] > matrix.shape[1]
    x = matrix.T if is_tall else matrix
    for number, (a, b, c) in enumerate(_NEWTON_SCHULZ):
        gram = x @ x.T
        if number == 0:  # a bound on the largest singular value that is tighter than the norm of x
            size = gram.norm() + 1e-20
            x, gram = x / size.sqrt(), gram / size
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x.T if is_tall else x
