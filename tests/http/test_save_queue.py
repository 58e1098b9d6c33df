import asyncio

import pytest

from toolstudio.http import save_queue


@pytest.mark.parametrize("fails", [False, True])
def test_saves_run_one_at_a_time_in_the_order_that_they_came(monkeypatch, fails):
    monkeypatch.setattr(save_queue, "_LONGEST_SECONDS", 600)
    queue, steps = save_queue.SaveQueue(), []

    async def save(name):
        async with queue.take():
            steps.append(name)
            await asyncio.sleep(0)
            steps.append(name)
            if fails:
                raise ValueError

    async def all_three():
        await asyncio.gather(*map(save, "abc"), return_exceptions=True)

    asyncio.run(all_three())
    assert "".join(steps) == "aabbcc"


def test_a_save_that_does_not_end_lets_the_next_one_pass():
    queue = save_queue.SaveQueue()

    async def one_within_another():
        async with queue.take(), queue.take():
            return "passed"

    assert asyncio.run(asyncio.wait_for(one_within_another(), 60)) == "passed"
