"""Agents take the first seats, and the arena's players play the rest between their steps."""

import contextlib
import json
import random
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from passgo.bots.learned.model import SHIPPED, BadModel, Model
from passgo.engine.actions import Action, Claim
from passgo.engine.decisions import Decision, Managing, Rolling, waited_on
from passgo.engine.events import Event
from passgo.engine.formats.coerce import integer
from passgo.engine.game import Game
from passgo.lab.env.moves import DRAFTS_A_TURN, MOVES, DealDraft, Open, open_moves
from passgo.lab.env.observation import observe
from passgo.lab.players import Contestant, is_smartest, listeners, seat_player

_NUMBERS = {move: number for number, move in enumerate(MOVES)}


class Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "passgo_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }
    #: What each number of the action space means.
    moves: ClassVar[tuple[str, ...]] = tuple(map(str, MOVES))

    def __init__(
        self,
        agents: int,
        opponents: Sequence[str],
        settings: Mapping[str, Any] | None,
        max_turns: int,
        render_mode: str | None,
    ) -> None:
        """Raises `ValueError`."""
        super().__init__()
        agents, max_turns = integer(agents, "agents"), integer(max_turns, "max_turns")
        if agents < 1 or max_turns < 1:
            raise ValueError("agents and max_turns must be at least 1")
        if isinstance(opponents, str) or not all(isinstance(name, str) for name in opponents):
            raise ValueError('opponents must be a list of names, as in ["normal"]')
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode must be "ansi" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(agents)]
        self.game = Game(agents + len(opponents), settings)
        self._opponents = tuple(opponents)
        self._max_turns = max_turns
        self._seeds = random.Random()
        self._model: Model | None = None
        if any(map(is_smartest, opponents)):
            with contextlib.suppress(BadModel):
                self._model = Model.load(SHIPPED)
        self._bots = self._seat_bots("")
        self._listeners = listeners(self._bots.values())
        self._draft: DealDraft | None = None
        #: The turn and seat of each draft that was begun.
        self._drafted: list[tuple[int, int]] = []
        self._open: Open = {}
        size = len(observe(self.game.table, 0, None, 0))
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:  # noqa: ARG002
        if seed is not None:
            self._seeds.seed(integer(seed, "seed"))
        table = self.game.table
        self.game = Game(len(table.players), table.settings, seed=self._new_seed())
        self._bots = self._seat_bots(self._new_seed())
        self._listeners = listeners(self._bots.values())
        self._tell(self.game.opening)
        self._draft, self._drafted = None, []
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._play_on()

    def step(self, action: int | None) -> None:
        """Raises `ValueError` for a move that the mask forbids, changing nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        action = None if action is None else integer(action, "action")
        if action is None or not 0 <= action < len(MOVES) or MOVES[action] not in self._open:
            raise ValueError(f"{agent} cannot play {action} now: see the action mask")
        outcome, self._draft = self._open[MOVES[action]], None
        if isinstance(outcome, DealDraft):
            self._draft = outcome
            if MOVES[action].verb == "deal_with":
                self._drafted.append((self.game.table.turns, outcome.offer.seat))
        elif outcome is not None:
            self._apply(outcome)
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        self._play_on()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        table, mask = self.game.table, np.zeros(len(MOVES), np.int8)
        moving = agent == self.agent_selection and not self.terminations.get(agent, True)
        if moving:
            mask[[_NUMBERS[move] for move in self._open]] = 1
        seat, draft = self.possible_agents.index(agent), self._draft if moving else None
        seen = observe(table, seat, draft, table.turns / self._max_turns)
        return {"observation": seen, "action_mask": mask}

    def render(self) -> str | None:
        return json.dumps(self.game.position()) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this wherever there is `render`."""

    def _new_seed(self) -> str:
        return f"{self._seeds.getrandbits(128):x}"

    def _seat_bots(self, seed: str) -> dict[int, Contestant]:
        first = len(self.possible_agents)
        return {
            seat: seat_player(name, seat, seed, self._model, frozenset(range(first)))
            for seat, name in enumerate(self._opponents, first)
        }

    def _apply(self, action: Action) -> None:
        self._tell(self.game.apply(action))

    def _tell(self, events: list[Event]) -> None:
        for listener in self._listeners:
            if cause := listener.hear(events):
                warnings.warn(f"An opponent plays on, though {cause}", stacklevel=1)

    def _play_on(self) -> None:
        """Play up to an agent's next move, and settle who is finished."""
        table, seat = self.game.table, self._next_agent()
        self._open = {}
        if seat is not None:
            self._drafted = [begun for begun in self._drafted if begun[0] == table.turns]
            may_draft = self._drafted.count((table.turns, seat)) < DRAFTS_A_TURN
            self._open = open_moves(table, seat, self._draft, may_draft=may_draft)
            self.agent_selection = self.possible_agents[seat]
        for agent in self.agents:
            at = self.possible_agents.index(agent)
            if table.players[at].out or table.winner == at:
                self.terminations[agent] = True
                self.rewards[agent] = 1.0 if table.winner == at else -1.0
            elif seat is None:
                self.truncations[agent] = True
        self._accumulate_rewards()
        self._deads_step_first()

    def _next_agent(self) -> int | None:
        table = self.game.table
        agents = table.players[: len(self.possible_agents)]
        while table.stack and table.turns <= self._max_turns and not all(p.out for p in agents):
            decision = cast("Decision", table.decision)
            seat = waited_on(decision)[0]
            if table.claims and isinstance(decision, (Rolling, Managing)):
                self._apply(Claim(table.claims[0].owner))
            elif seat in self._bots:
                self._apply(self._bots[seat].decide(table).action)
            else:
                return seat
        return None
