"""The queue keeps the order in which saves start. It does not make them wait for a slow one."""

import asyncio

import pytest

from toolstudio.http.save_queue import SaveQueue


def run_saves(durations, fails=False):
    queue, steps = SaveQueue(), []

    async def save(number, seconds):
        async with queue.take():
            steps.append(("start", number))
            await asyncio.sleep(seconds)
            steps.append(("end", number))
            if fails:
                raise ValueError

    async def all_saves():
        await asyncio.gather(*map(save, range(len(durations)), durations), return_exceptions=True)

    asyncio.run(all_saves())
    return steps


@pytest.mark.parametrize("fails", [False, True])
def test_saves_start_in_the_order_that_they_came_however_long_each_takes(fails):
    steps = run_saves([0.2, 0, 0.07, 0, 0.01], fails)
    assert [number for step, number in steps if step == "start"] == [0, 1, 2, 3, 4]


def test_a_save_does_not_start_at_once_while_another_is_running():
    queue, started = SaveQueue(), []

    async def second():
        async with queue.take():
            started.append("second")

    async def both():
        async with queue.take():
            waiting = asyncio.create_task(second())
            # One turn of the loop is enough for the second save to start, if nothing holds it.
            await asyncio.sleep(0)
            started.append("first has run")
        await waiting

    asyncio.run(both())
    assert started == ["first has run", "second"]


def test_a_save_that_does_not_end_lets_the_next_one_pass():
    queue = SaveQueue()

    async def one_within_another():
        async with queue.take(), queue.take():
            return "passed"

    assert asyncio.run(asyncio.wait_for(one_within_another(), 60)) == "passed"
