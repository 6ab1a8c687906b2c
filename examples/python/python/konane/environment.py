"""Kōnane as a PettingZoo environment. It needs the extra `pettingzoo`."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .errors import IllegalMoveError, InputError
from .position import Position

Observation: TypeAlias = dict[str, NDArray[np.int8]]


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc, unused-ignore]
    """The agents "black" and "white" take turns. The winner gets 1, and the loser -1.

    An `observation` has two planes: the agent's own stones, and the other's. An action is a move's
    index, and one that the `action_mask` doesn't allow raises IllegalMoveError.
    """

    metadata = {"name": "konane_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, start: str | Position = "8x8", render_mode: str | None = None) -> None:
        super().__init__()
        self.start, self.render_mode = Position(start), render_mode
        if self.start.winner:
            raise InputError("an environment can't start from a game that is over")
        (width, height), actions = self.start.size, self.start.move_indices
        self.possible_agents = ["black", "white"]
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (height, width, 2), np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """What an agent may see."""
        space: spaces.Space[Any] = self.observation_spaces[agent]
        return space

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Every move's index."""
        space: spaces.Space[Any] = self.action_spaces[agent]
        return space

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the game again. It has no chance in it, and so needs no seed."""
        self.position, self.agents = self.start, [*self.possible_agents]
        self.agent_selection: str = self.start.turn
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        """The board as an agent sees it, with its legal moves if it is its turn."""
        if agent not in self.possible_agents:
            raise InputError(f"expected black or white, found {agent!r}")
        stones = np.asarray(self.position) * (1 if agent == "black" else -1)
        mask = np.zeros(self.start.move_indices, np.int8)
        if agent == self.position.turn:
            mask[[self.position.move_index(move) for move in self.position.moves()]] = 1
        planes = np.stack([stones > 0, stones < 0], axis=-1).astype(np.int8)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Plays the selected agent's move. Once the game is over, each agent steps with None."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMoveError("there is no passing")
        self.position = self.position.play(self.position.move_at(action))
        self.agent_selection = self.position.turn
        if winner := self.position.winner:
            self.rewards = {agent: 1.0 if agent == winner else -1.0 for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str:
        """The board as lines of text."""
        return self.position.diagram()

    def close(self) -> None:
        """It holds nothing that needs closing."""
