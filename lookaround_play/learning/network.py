"""A small ReLU network that gives each action a probability, and the gradient of its logarithm.

Everything works on batches: one observation to a row.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from lookaround_play.environments.vector import Array

_libraries = cache(ThreadpoolController)  # finding them is slow


class Layer(NamedTuple):
    weights: Array  # a row for each input, a column for each output
    biases: Array


class Network:
    """All the parameters are one vector, `theta`. The layers are views of its parts."""

    def __init__(self, sizes: Sequence[int], theta: Array) -> None:
        self.sizes = tuple(sizes)
        self.theta = theta
        self.layers: list[Layer] = []
        rest = theta
        for inputs, outputs in pairwise(sizes):
            weights, rest = rest[: inputs * outputs], rest[inputs * outputs :]
            biases, rest = rest[:outputs], rest[outputs:]
            self.layers.append(Layer(weights.reshape(inputs, outputs), biases))

    def copy(self) -> "Network":
        return Network(self.sizes, self.theta.copy())


def parameter_count(sizes: Sequence[int]) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))


def random_network(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    """He's initialisation, with a small last layer so that actions start about equally likely."""
    network = Network(sizes, np.zeros(parameter_count(sizes), dtype=np.float32))
    for weights, _ in network.layers:
        weights[:] = rng.normal(0, np.sqrt(2 / len(weights)), weights.shape)
    network.layers[-1].weights[:] *= 0.1
    return network


def forward(network: Network, observations: Array) -> list[Array]:
    """What goes into each layer, and last of all what comes out: a logit for each action."""
    activations = [observations]
    for layer in network.layers:
        output = activations[-1] @ layer.weights
        output += layer.biases
        if layer is not network.layers[-1]:
            output.clip(0, np.inf, out=output)  # ReLU
        activations.append(output)
    return activations


def backward(network: Network, activations: list[Array], logit_gradient: Array) -> Array:
    """Backpropagation: turn a gradient with respect to the logits into one for theta."""
    gradient = Network(network.sizes, np.empty_like(network.theta))
    ones = np.ones(len(logit_gradient), dtype=logit_gradient.dtype)
    for depth in reversed(range(len(network.layers))):
        inputs = activations[depth]
        gradient.layers[depth].weights[:] = inputs.T @ logit_gradient
        gradient.layers[depth].biases[:] = ones @ logit_gradient
        if depth > 0:
            logit_gradient = logit_gradient @ network.layers[depth].weights.T
            logit_gradient *= inputs > 0  # a ReLU that was off passes nothing back
    return gradient.theta


def softmax(logits: Array, legal: Array | None = None) -> Array:
    """π(a|s) = exp(logit of a) / Σ exp(logits), over the legal actions."""
    if legal is not None:
        logits = np.where(legal, logits, -np.inf)
    logits = np.asfortranarray(logits)  # NumPy is far faster along short rows when stored this way
    # The floor keeps clear of denormal numbers, which are slow.
    odds = np.exp(np.maximum(logits - logits.max(axis=-1, keepdims=True), -30))
    if legal is not None:
        odds *= legal
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def policy(network: Network, observations: Array, legal: Array | None = None) -> Array:
    """Each action's probability."""
    return softmax(forward(network, observations)[-1], legal)


def sample_actions(probabilities: Array, rng: np.random.Generator) -> Array:
    """One action from each row's distribution."""
    below = probabilities.T.cumsum(axis=0)
    return np.asarray((below <= rng.random(len(probabilities)) * below[-1]).sum(axis=0))


def log_policy_gradient(
    network: Network,
    observations: Array,
    actions: Array,
    weights: Array,
    legal: Array | None = None,
    entropy: float = 0.0,
) -> Array:
    """Σ weight · ∇ log π(action | observation), plus `entropy` · ∇ H(π), with respect to theta.

    For a softmax, the gradient of log π(a) in the logits is 1 for a, minus π for every action.
    """
    activations = forward(network, observations)
    probabilities = softmax(activations[-1], legal)
    logit_gradient = -probabilities
    logit_gradient[np.arange(len(actions)), actions] += 1
    logit_gradient *= weights[:, np.newaxis]
    if entropy:
        logit_gradient += entropy * entropy_gradient(probabilities)
    return backward(network, activations, logit_gradient)


def entropy_gradient(probabilities: Array) -> Array:
    """The gradient of H = -Σ π log π in the logits. Climbing it keeps a policy exploring."""
    terms = -probabilities * np.log(np.maximum(probabilities, 1e-30))
    return np.asarray(terms - probabilities * terms.sum(axis=-1, keepdims=True))


def one_thread() -> AbstractContextManager[object]:
    """These matrices are too small to gain from threads, whose number can change the rounding."""
    limit: AbstractContextManager[object] = _libraries().limit(limits=1)
    return limit
