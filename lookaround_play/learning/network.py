"""A small ReLU network that gives each action a probability or a value, and its gradients.

Everything works on batches: one observation to a row.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from lookaround_play.environments.vector import Array

STEPS_AT_ONCE = 1000  # few enough that their activations stay in the processor's cache
_libraries = cache(ThreadpoolController)  # finding them is slow

Outputs = Literal["policy", "policy and value", "Q-values"]
"""There is one output for each action. With a value, V(s) is one more, and comes last."""


class Layer(NamedTuple):
    weights: Array  # a row for each input, a column for each output
    biases: Array


class Network:
    """All the parameters are one vector, `theta`. The layers are views of its parts."""

    def __init__(self, sizes: Sequence[int], theta: Array, outputs: Outputs = "policy") -> None:
        self.sizes, self.outputs = tuple(sizes), outputs
        self.actions = sizes[-1] - (outputs == "policy and value")
        self.theta = theta
        self.layers: list[Layer] = []
        rest = theta
        for inputs, units in pairwise(sizes):
            weights, rest = rest[: inputs * units], rest[inputs * units :]
            biases, rest = rest[:units], rest[units:]
            self.layers.append(Layer(weights.reshape(inputs, units), biases))

    def copy(self) -> "Network":
        return Network(self.sizes, self.theta.copy(), self.outputs)


def parameter_count(sizes: Sequence[int]) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))


def random_network(
    sizes: Sequence[int], rng: np.random.Generator, outputs: Outputs = "policy"
) -> Network:
    """He's initialisation, with a small last layer so that actions start about equally likely."""
    network = Network(sizes, np.zeros(parameter_count(sizes), dtype=np.float32), outputs)
    for weights, _ in network.layers:
        weights[:] = rng.normal(0, np.sqrt(2 / len(weights)), weights.shape)
    network.layers[-1].weights[:] *= 0.1
    return network


def forward(network: Network, observations: Array) -> list[Array]:
    """What goes into each layer, and last of all the network's outputs."""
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
    return softmax(action_values(network, observations), legal)


def action_values(network: Network, observations: Array, legal: Array | None = None) -> Array:
    """Each action's output, which is its Q-value or its logit. An illegal action has -inf."""
    values = forward(network, observations)[-1][:, : network.actions]
    return values if legal is None else np.where(legal, values, -np.inf)


def state_values(network: Network, observations: Array) -> Array:
    """The critic's V(s)."""
    parts = np.array_split(observations, len(observations) // STEPS_AT_ONCE + 1)
    return np.concatenate([forward(network, part)[-1][:, -1] for part in parts])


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
    critic: float = 0.0,
) -> Array:
    """Σ weight · ∇ log π(action | observation), plus `entropy` · ∇ H(π), with respect to theta.

    For a softmax, the gradient of log π(a) in the logits is 1 for a, minus π for every action.
    A network that has a value also gets `critic` · Σ weight · ∇ V(observation).
    """
    activations = forward(network, observations)
    probabilities = softmax(activations[-1][:, : network.actions], legal)
    logit_gradient = -probabilities
    logit_gradient[np.arange(len(actions)), actions] += 1
    logit_gradient *= weights[:, np.newaxis]
    if entropy:
        logit_gradient += entropy * entropy_gradient(probabilities)
    if network.actions < network.sizes[-1]:
        logit_gradient = np.column_stack([logit_gradient, critic * weights])
    return backward(network, activations, logit_gradient)


def td_gradient(network: Network, observations: Array, actions: Array, targets: Array) -> Array:
    """The mean of (target − Q(s, a)) · ∇ Q(s, a), with each error clipped to ±1 (Huber's loss)."""
    activations, taken = forward(network, observations), (np.arange(len(actions)), actions)
    errors = np.zeros_like(activations[-1])
    errors[taken] = (targets - activations[-1][taken]).clip(-1, 1) / len(actions)
    return backward(network, activations, errors)


def entropy_gradient(probabilities: Array) -> Array:
    """The gradient of H = -Σ π log π in the logits. Climbing it keeps a policy exploring."""
    terms = -probabilities * np.log(np.maximum(probabilities, 1e-30))
    return np.asarray(terms - probabilities * terms.sum(axis=-1, keepdims=True))


def one_thread() -> AbstractContextManager[object]:
    """These matrices are too small to gain from threads, whose number can change the rounding."""
    limit: AbstractContextManager[object] = _libraries().limit(limits=1)
    return limit
