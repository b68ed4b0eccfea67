"""The expert for MiniGrid beside a plain A* and BabyAI's bot. It needs MiniGrid, and is skipped without."""

import contextlib
import importlib.util
import io
import random
import statistics
import time
from functools import partial
from typing import Any

from keymaze import minigrid
from minigrid_plain import fewest_actions
from tables import best_time, print_head, print_row


def level(name: str, seed: int) -> Any:
    import gymnasium

    env = gymnasium.make(f"minigrid:{name}", disable_env_checker=True)
    with contextlib.redirect_stdout(io.StringIO()):
        env.reset(seed=seed)
    return env


def once(job: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = job()
    return time.perf_counter() - start, result


def bot_actions(env: Any) -> int | None:
    from minigrid.utils.baby_ai_bot import BabyAIBot

    with contextlib.suppress(Exception):  # It fails its own assertions on some levels.
        bot = BabyAIBot(env)
        for count in range(1, env.unwrapped.max_steps + 1):
            _, reward, terminated, _, _ = env.step(bot.replan())
            if terminated:
                return count if reward > 0 else None
    return None


def typical_levels(names: list[str]) -> None:
    ours, plain, bots, lengths = [], [], [], []
    for name in names:
        env = level(name, 0)
        state = minigrid.snapshot(env)
        steps = minigrid.solve(state, time_limit=2).steps
        ours.append(min(once(partial(minigrid.solve, state, time_limit=2))[0] for _ in range(3)))
        seconds, count = once(partial(fewest_actions, state, 30_000))
        plain.append(seconds)
        if count is not None and count != (steps or -1):
            raise SystemExit(f"the answers differ on {name}")
        # The bot may search for ever where a key is in a box, or the agent starts with a full hand.
        if steps and name.startswith("BabyAI") and not any(part in name for part in ("KeyInBox", "Carrying")):
            seconds, count = once(partial(bot_actions, env))
            bots += [seconds] if count else []
            lengths += [count / steps] if count else []
    print_head(
        f"The median of {len(names)} levels, one of each id:",
        "solver",
        "microseconds",
        "actions, against the fewest",
    )
    print_row("keymaze", 1e6 * statistics.median(ours), 1)
    print_row("plain A*", 1e6 * statistics.median(plain), 1)
    print_row("BabyAI's bot, with its steps", 1e6 * statistics.median(bots), statistics.mean(lengths))


def each_step() -> None:
    print_head(
        "Microseconds a step, along an optimal path:", "level", "`step`", "`snapshot`", "what `Expert` adds"
    )
    for name in ("MiniGrid-DoorKey-8x8-v0", "MiniGrid-ObstructedMaze-Full-v1", "BabyAI-BossLevel-v0"):

        def walk(env: Any) -> float:
            env.reset(seed=1)
            actions = minigrid.solve(env).actions or []
            return float(once(lambda: [env.step(action) for action in actions])[0] / len(actions))

        # Each pair is timed together, since the machine's speed drifts by more than the difference.
        pairs = [(walk(level(name, 1)), walk(minigrid.Expert(level(name, 1)))) for _ in range(60)]
        bare = statistics.median(alone for alone, _ in pairs)
        added = statistics.median(wrapped - alone for alone, wrapped in pairs)
        print_row(
            f"`{name}`",
            1e6 * bare,
            1e6 * best_time(partial(minigrid.snapshot, level(name, 1))),
            1e6 * added,
        )


def hard_levels() -> None:
    print_head(
        "Milliseconds for 100 seeds, within 2 seconds and 500 MB each:",
        "level",
        "proved",
        "median",
        "95th",
        "slowest",
    )
    for name in ("MiniGrid-ObstructedMaze-Full-v1", "BabyAI-MiniBossLevel-v0", "BabyAI-BossLevel-v0"):
        runs = [
            once(
                partial(minigrid.solve, minigrid.snapshot(level(name, seed)), time_limit=2, memory_limit=500)
            )
            for seed in range(100)
        ]
        times = sorted(1e3 * seconds for seconds, _ in runs)
        print_row(
            f"`{name}`", str(sum(plan.status != "limit" for _, plan in runs)), times[50], times[94], times[-1]
        )
    states = [minigrid.snapshot(level("MiniGrid-DoorKey-8x8-v0", seed)) for seed in range(1000)] * 20
    rate = len(states) / best_time(partial(minigrid.solve_batch, states))
    print(f"\nDoorKey-8x8 in a batch: {rate:,.0f} levels a second.")


def cluttered_room(side: int, seed: int) -> minigrid.Snapshot:
    """Three cells in ten are walls, and a quarter hold a door or an object of one of three colours."""
    from minigrid.core import world_object as objects

    env = level("MiniGrid-Empty-5x5-v0", 0).unwrapped
    env.grid, env.max_steps = type(env.grid)(side, side), 250
    env.grid.wall_rect(0, 0, side, side)
    chance = random.Random(seed)
    inside = [(x, y) for y in range(1, side - 1) for x in range(1, side - 1)]
    env.agent_pos, goal, *others = chance.sample(inside, len(inside))
    env.grid.set(*goal, objects.Goal())
    for cell in others:
        colour, inner = chance.choices(("red", "green", "blue"), k=2)
        weights = {
            None: 42,
            objects.Wall(): 30,
            objects.Lava(): 3,
            objects.Door(colour, is_locked=True): 8.4,
            objects.Door(colour): 4.2,
            objects.Key(colour): 4.2,
            objects.Ball(colour): 4.2,
            objects.Box(colour): 2,
            objects.Box(colour, objects.Key(inner)): 2,
        }
        env.grid.set(*cell, *chance.choices(list(weights), list(weights.values())))
    return minigrid.snapshot(env)


def cluttered_rooms() -> None:
    print_head(
        "`can_be_won` on 400 cluttered rooms, within 1 second each:",
        "side",
        "won",
        "lost",
        "undecided",
        "median ms",
    )
    for side in (15, 25):
        runs = [
            once(partial(minigrid.can_be_won, cluttered_room(side, seed), time_limit=1))
            for seed in range(400)
        ]
        verdicts = [verdict for _, verdict in runs]
        counts = (str(verdicts.count(verdict)) for verdict in (True, False, None))
        print_row(str(side), *counts, 1e3 * statistics.median(seconds for seconds, _ in runs))


def run() -> None:
    if importlib.util.find_spec("minigrid") is None:
        print("\nminigrid: skipped, since MiniGrid cannot be imported")
        return
    import gymnasium

    level("MiniGrid-Empty-5x5-v0", 0)
    unsupported = ("Dynamic-Obstacles", "Playground", "WFC")
    typical_levels(
        [
            name
            for name in gymnasium.registry
            if name.startswith(("MiniGrid-", "BabyAI-")) and not any(part in name for part in unsupported)
        ]
    )
    each_step()
    hard_levels()
    cluttered_rooms()
