"""OpenSpiel's rates: `solve` runs value_iteration on its own Pig, and `search` runs MCTSBot on examples/pig.lua's rules."""

import json
import sys
from time import process_time
from typing import Any

import numpy
import pyspiel
from open_spiel.python.algorithms import mcts, value_iteration

PUSH, HOLD = 0, 1
POINTS, TURNS = 100, 10
SIMULATIONS = 200
SECONDS = 5
# Its own Pig has two players, and this score gives it about as many states as ours has.
WINNING_SCORE = 32

KIND = pyspiel.GameType(
    short_name="solo_pig",
    long_name="Pig for one",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=1,
    min_num_players=1,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
INFO = pyspiel.GameInfo(
    num_distinct_actions=2, max_chance_outcomes=7, num_players=1, min_utility=0, max_utility=1, max_game_length=1000
)
FACES = [(face, 1 / 6) for face in range(1, 7)]


class Pig(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        super().__init__(KIND, INFO, parameters or {})

    def new_initial_state(self) -> "PigState":
        return PigState(self)


class PigState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Pig) -> None:
        super().__init__(game)
        self.bank, self.pot, self.turn, self.is_rolling = 0, 0, 1, False

    def current_player(self) -> int:
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if self.is_rolling else 0

    def _legal_actions(self, _: int) -> list[int]:
        return [PUSH, HOLD] if self.pot else [PUSH]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return FACES

    def _apply_action(self, action: int) -> None:
        if self.is_rolling:
            self.is_rolling = False
            self.pot, self.turn = (0, self.turn + 1) if action == 1 else (self.pot + action, self.turn)
        elif action == PUSH:
            self.is_rolling = True
        else:
            self.bank, self.pot, self.turn = self.bank + self.pot, 0, self.turn + 1

    def is_terminal(self) -> bool:
        return self.turn > TURNS or self.bank + self.pot >= POINTS

    def returns(self) -> list[float]:
        return [float(self.bank + self.pot >= POINTS)]


def solve() -> float:
    game, start = pyspiel.load_game("pig", {"winscore": WINNING_SCORE}), process_time()
    states = len(value_iteration.value_iteration(game, -1, 1e-6, cyclic_game=True))
    return states / (process_time() - start)


def search() -> float:
    pyspiel.register_game(KIND, Pig)
    game, chance = Pig(), numpy.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, chance)
    bot = mcts.MCTSBot(game, 2, SIMULATIONS, evaluator, solve=False, random_state=chance)
    state, rollouts, start = game.new_initial_state(), 0, process_time()
    while process_time() - start < SECONDS:
        if state.is_terminal():
            state = game.new_initial_state()
        elif state.is_chance_node():
            state.apply_action(chance.randint(1, 7))
        else:
            state.apply_action(bot.step(state))
            rollouts += SIMULATIONS
    return rollouts / (process_time() - start)


print(json.dumps({"rate": solve() if sys.argv[1] == "solve" else search()}))
