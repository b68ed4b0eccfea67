"""The expert against MiniGrid itself. Set KEYMAZE_SEEDS for a longer run."""

import json
import os
import pickle
import random
import runpy
import subprocess
import sys

import keymaze
import numpy as np
import pytest
from keymaze import _native
from keymaze import minigrid as expert
from keymaze.minigrid._things import Things
from minigrid_plain import fewest_actions
from minigrid_support import IDS, gymnasium, level, play

SEEDS = range(int(os.environ.get("KEYMAZE_SEEDS", 2)))
DOOR_KEY = "MiniGrid-DoorKey-5x5-v0"


@pytest.mark.parametrize("name", IDS)
def test_each_plan_wins_on_its_last_action(name):
    for seed in SEEDS:
        env = level(name, seed)
        plan = expert.solve(env, time_limit=5)
        if plan.actions:
            reward = play(env, plan.actions)
            assert reward > 0
            assert plan.reward in (None, reward)
        if plan.status != "limit":
            assert fewest_actions(plan.snapshot, 3000, is_bounded=False) in (None, plan.steps or -1), seed


@pytest.mark.parametrize("name", IDS)
def test_the_model_agrees_along_random_actions(name):
    for seed in SEEDS:
        env, chance = level(name, seed), random.Random(seed)
        core, start, things = env.unwrapped, expert.snapshot(env), Things(env.unwrapped).all
        # Mostly the plan, so that missions get under way, with bursts of chance.
        ahead, actions, frames = expert.solve(start, time_limit=0.2).actions or [], [], []
        ahead = ahead[: chance.randrange(len(ahead) + 1)] + chance.choices(
            range(7), (2, 2, 4, 3, 2, 2, 0.3), k=25
        )
        for action in ahead:
            middle = expert.snapshot(env)
            _, reward, terminated, truncated, _ = env.step(action)
            outcome = 1 if reward > 0 else 2 if terminated or truncated else 0
            assert _native.minigrid_trace(middle._bytes, bytes([action]))[0][0] == outcome
            cells = {id(one): (i % core.width, i // core.width) for i, one in enumerate(core.grid.grid)}
            held = next((i for i, one in enumerate(things) if one is core.carrying), None)
            actions.append(action)
            frames.append(
                (
                    outcome,
                    *core.agent_pos,
                    core.agent_dir,
                    held,
                    [(*cells.get(id(one), (-1, -1)), one.encode()[2]) for one in things],
                )
            )
            if outcome:
                break
        assert _native.minigrid_trace(start._bytes, bytes(actions)) == frames, seed
        if not outcome and (plan := expert.solve(env, time_limit=1)).actions:
            assert play(env, plan.actions) > 0, seed


def test_the_known_answers(shared):
    for case in json.loads(shared("cases/minigrid.json").read_text()):
        assert expert.solve(level(case["env"], case["seed"])).steps == case["actions"], case


def test_the_wrapper_labels_each_step():
    env, chance = expert.Expert(gymnasium.make("BabyAI-GoToSeqS5R2-v0")), random.Random(1)
    for seed in range(5):
        _, info = env.reset(seed=seed)
        while info["steps_left"] > 0:
            costs = expert.action_costs(env)
            assert (
                costs[info["expert_action"]] == info["steps_left"] == min(cost for cost in costs if cost > 0)
            )
            action = info["expert_action"] if chance.random() < 0.7 else chance.randrange(7)
            _, reward, terminated, truncated, info = env.step(action)
        assert reward > 0 or truncated or not terminated


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vectors_of_environments(mode):
    envs = gymnasium.make_vec(
        DOOR_KEY,
        2,
        vectorization_mode=mode,
        vector_kwargs={"shared_memory": False} if mode == "async" else {},
        wrappers=[expert.Expert],
    )
    _, info = envs.reset(seed=0)
    wins = 0
    for _ in range(40):
        _, rewards, *_, info = envs.step(info["expert_action"] % 7)
        wins += (rewards > 0).sum()
    envs.close()
    assert wins >= 4


def test_demonstrations(monkeypatch):
    for module in ("tqdm", "tqdm.auto"):  # Without a progress bar it must not import these.
        monkeypatch.setitem(sys.modules, module, None)
    shown = expert.demonstrations("MiniGrid-ObstructedMaze-2Dlhb-v0", [6, 7, 8], progress=False)
    assert (shown.seeds.tolist(), shown.skipped) == ([6, 8], {7: "unsolvable"})
    assert shown.observations["image"].shape == (len(shown.actions), 7, 7, 3)
    assert np.flatnonzero(shown.rewards).tolist() == [shown.starts[1] - 1, len(shown.actions) - 1]
    assert pickle.loads(pickle.dumps(shown)).skipped == shown.skipped


def test_a_limit_on_the_episode_counts():
    steps = expert.solve(level(DOOR_KEY, 0)).steps
    for option in ("max_steps", "max_episode_steps"):
        assert [expert.can_be_won(level(DOOR_KEY, 0, **{option: most})) for most in (steps - 1, steps)] == [
            False,
            True,
        ]


def test_a_layout_of_ones_own():
    from minigrid.core.grid import Grid
    from minigrid.core.mission import MissionSpace
    from minigrid.core.world_object import Ball, Box, Door, Goal, Key
    from minigrid.minigrid_env import MiniGridEnv

    class Own(MiniGridEnv):
        def _gen_grid(self, width, height):
            self.grid = Grid(width, height)
            self.grid.wall_rect(0, 0, width, height)
            for x, thing in {
                1: Box("red", Key("blue")),
                4: Ball("red"),
                5: Door("blue", is_locked=True),
                6: Goal(),
            }.items():
                self.put_obj(thing, x, 1)
            self.agent_pos, self.agent_dir = (3, 1), 0

    class Windy(Own):
        def step(self, action):
            return super().step(0)

    env, windy = (cls(MissionSpace(lambda: "go"), width=8, height=3) for cls in (Own, Windy))
    with pytest.raises(keymaze.Error, match="not been reset"):
        expert.solve(env)
    env.reset()
    plan = expert.solve(env)
    assert (plan.steps or -1) == fewest_actions(plan.snapshot, 100_000, is_bounded=False)
    with pytest.raises(keymaze.Error, match="Windy has its own step"):
        expert.solve(windy)


def test_a_step_that_is_vouched_for():
    from minigrid.envs import DynamicObstaclesEnv, UnlockEnv

    @expert.vouch_for
    class Counting(UnlockEnv):
        def step(self, action):
            self.last_action = action
            return super().step(action)

    class Windy(Counting):
        def step(self, action):
            return super().step(0)

    env = Counting()
    env.reset(seed=3)
    assert expert.snapshot(env) == expert.snapshot(level("MiniGrid-Unlock-v0", 3))
    assert play(env, expert.solve(env).actions) > 0
    with pytest.raises(keymaze.Error, match=r"Windy has its own step.*vouch_for"):
        expert.solve(Windy())
    with pytest.raises(keymaze.Error, match="stochastic"):
        expert.solve(expert.vouch_for(type("Moving", (DynamicObstaclesEnv,), {}))())
    with pytest.raises(TypeError, match="subclass of MiniGridEnv"):
        expert.vouch_for(env)


@pytest.mark.parametrize(
    "name",
    [DOOR_KEY, "MiniGrid-LavaCrossingS9N2-v0", "MiniGrid-MultiRoom-N4-S5-v0", "MiniGrid-DistShift1-v0"],
)
def test_an_encoded_grid_gives_the_snapshot_of_its_environment(name):
    env = level(name, 1).unwrapped
    for action in expert.solve(env).actions:
        assert expert.snapshot(env) == expert.Snapshot.from_encoding(
            env.grid.encode(),
            env.agent_pos,
            env.agent_dir,
            max_steps=env.max_steps,
            step_count=env.step_count,
            carrying=env.carrying and env.carrying.encode(),
        )
        env.step(action)


@pytest.mark.parametrize(
    "name",
    ["LavaGapS5", "Empty-5x5", "MemoryS7", "Fetch-5x5-N2", "RedBlueDoors-6x6", "Unlock", "UnlockPickup"],
)
def test_an_episode_that_has_ended_cannot_be_won(name):
    ends = 0
    for seed in range(12):
        env, chance = level(f"MiniGrid-{name}-v0", seed), random.Random(seed)
        for action in chance.choices(range(6), k=100) if seed else expert.solve(env).actions:
            if env.step(action)[2]:
                plan = expert.solve(env)
                assert (plan.status, plan.reward, expert.can_be_won(env)) == ("unsolvable", 0, False)
                assert expert.action_costs(env) == [-1] * 7
                ends += 1
                break
    assert ends > 0


def test_cluttered_rooms(shared):
    cluttered = runpy.run_path(shared("cases/faults/cluttered.py"))["cluttered"]
    assert expert.can_be_won(cluttered(15, 94), memory_limit=1) is False
    assert expert.solve(cluttered(15, 94), memory_limit=1).status == "unsolvable"
    assert expert.can_be_won(cluttered(25, 14), memory_limit=100) is True


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
@pytest.mark.parametrize("options", [{}, {"ignore_max_steps": True, "all_actions": True, "time_limit": 60}])
def test_the_wrapper_passes_gymnasiums_check(options, monkeypatch):
    from gymnasium.utils.env_checker import check_env

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    env = expert.Expert(gymnasium.make(DOOR_KEY), **options)
    check_env(env)
    assert env.spec.make().reset(seed=1)[1].keys() == env.reset(seed=1)[1].keys()


def test_a_wrapper_that_takes_several_steps_is_refused():
    class Twice(gymnasium.Wrapper):
        def step(self, action):
            self.env.step(action)
            return self.env.step(action)

    env = expert.Expert(Twice(gymnasium.make(DOOR_KEY)))
    env.reset(seed=0)
    with pytest.raises(keymaze.Error, match=r"Twice.* took 2 steps for one"):
        env.step(0)
    with pytest.raises(keymaze.Error, match="took 2 steps for one"):
        expert.demonstrations(Twice(gymnasium.make(DOOR_KEY)), [0], progress=False)


def test_a_wrapper_that_records_or_resets_is_looked_through():
    wrappers = gymnasium.wrappers
    env = expert.Expert(wrappers.Autoreset(wrappers.RecordEpisodeStatistics(gymnasium.make(DOOR_KEY))))
    info, wins = env.reset(seed=0)[1], 0
    for _ in range(60):
        _, reward, *_, info = env.step(info["expert_action"] % 7)
        wins += reward > 0
    assert wins >= 3


@pytest.mark.parametrize("limit", ["max_steps", "max_episode_steps"])
def test_the_wrapper_can_ignore_the_limit_on_steps(limit):
    name = "MiniGrid-DoorKey-8x8-v0"
    free = level(name, 0)
    strict = expert.Expert(gymnasium.make(name, **{limit: 9}))
    lenient = expert.Expert(gymnasium.make(name, **{limit: 9}), ignore_max_steps=True, all_actions=True)
    assert strict.reset(seed=0)[1]["expert_action"] == -1
    _, info = lenient.reset(seed=0)
    for action in random.Random(0).choices(range(6), k=9):
        assert info["steps_left"] == expert.solve(free).steps
        assert info["optimal_actions"][info["expert_action"]]
        free.step(action)
        *_, truncated, info = lenient.step(action)
    assert (truncated, info["expert_action"], info["optimal_actions"].any()) == (True, -1, False)


def test_the_wrapper_gives_all_the_optimal_actions():
    env, chance = expert.Expert(gymnasium.make("BabyAI-GoToSeqS5R2-v0"), all_actions=True), random.Random(2)
    ties = 0
    for seed in range(5):
        _, info = env.reset(seed=seed)
        while info["steps_left"] > 0:
            mask = info["optimal_actions"]
            assert mask.tolist() == [cost == info["steps_left"] for cost in expert.action_costs(env)]
            ties += mask.sum() > 1
            *_, info = env.step(chance.choice(np.flatnonzero(mask) if chance.random() < 0.7 else range(7)))
    assert ties > 0


def test_what_cannot_be_planned_says_why(monkeypatch):
    from minigrid.wrappers import FullyObsWrapper, NoDeath, StochasticActionWrapper

    assert expert.solve(FullyObsWrapper(level(DOOR_KEY, 0))) == expert.solve(level(DOOR_KEY, 0))
    monkeypatch.setenv("BABYAI_DONE_ACTIONS", "1")
    for env, cause in (
        (level("MiniGrid-Dynamic-Obstacles-5x5-v0", 0), "stochastic"),
        (level("MiniGrid-Playground-v0", 0), "no goal"),
        (StochasticActionWrapper(level(DOOR_KEY, 0)), "stochastic"),
        (NoDeath(level(DOOR_KEY, 0), ("lava",)), "NoDeath"),
        (level("BabyAI-GoToObj-v0", 0), "BABYAI_DONE_ACTIONS"),
    ):
        with pytest.raises(keymaze.Error, match=cause):
            expert.solve(env)


def test_the_example(root, tmp_path):
    done = subprocess.run(
        [sys.executable, root / "examples/minigrid_expert.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "plan.svg").exists()
