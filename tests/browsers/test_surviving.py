"""A visitor's place in the course outlasts all that can happen to a tab."""

import asyncio
import re
from contextlib import AsyncExitStack

import psutil
import pytest
from browsers.tab import until
from selenium.webdriver import ActionChains, Keys
from serving import Server, SocketVisitor


def answer_a_question(tab):
    tab.sees("A prize round the corner")
    tab.types(Keys.ENTER)
    tab.sees("Always the best")
    tab.types("2")
    sees_the_answer(tab)


def sees_the_answer(tab):
    until(lambda: re.search(r"2[▶✓] To the \+1", tab.text()) and not tab.notice(), tab.text)


def test_reload_back_q_and_a_restart(open_tab, server):
    tab = open_tab(server.url)
    tab.sees("Eat every dot")
    assert "Experiment" not in tab.text()
    tab.types(Keys.UP, Keys.UP, Keys.ENTER)
    tab.sees("0 of 12 done")
    tab.types(Keys.DOWN, Keys.DOWN, Keys.ENTER)
    answer_a_question(tab)
    until(lambda: tab.driver.current_url.endswith("/#exploration"))

    tab.driver.refresh()
    sees_the_answer(tab)
    tab.goes(tab.driver.back)
    tab.sees("step 2/14")
    tab.goes(tab.driver.forward)
    sees_the_answer(tab)

    server.stop()
    tab.is_told("The connection was lost")
    server.start()
    sees_the_answer(tab)

    [visit] = psutil.Process(server.process.pid).children()
    for screen in ("step 2/14", "Start afresh", "Start afresh"):
        tab.types("q")
        tab.sees(screen)
    ActionChains(tab.driver).key_down(Keys.CONTROL).send_keys("c").key_up(Keys.CONTROL).perform()
    tab.types("?")
    tab.sees("Pick a game")
    assert visit.is_running()

    loaded = tab.driver.execute_script("return performance.getEntriesByType('resource')")
    assert len(loaded) > 5
    assert all(each["name"].startswith(f"{server.url}/") for each in loaded)


def test_a_silent_connection_through_a_proxy_says_so_and_comes_back(open_tab, server, proxy):
    tab = open_tab(f"{proxy.url}#exploration")
    answer_a_question(tab)
    assert tab.driver.get_cookie("lookaround-play")["path"].startswith("/course")
    [visit] = psutil.Process(server.process.pid).children()

    proxy.process.suspend()  # nothing is closed, and nothing passes
    tab.is_told("The connection was lost")
    until(lambda: tab.driver.execute_script("return sockets") > 1)
    proxy.process.resume()
    until(lambda: not visit.is_running())
    sees_the_answer(tab)
    tab.types(Keys.ENTER)
    tab.sees("The simplest fix")


def test_a_visit_that_fails_starts_again(open_tab, server):
    tab = open_tab(f"{server.url}/#exploration")
    answer_a_question(tab)
    psutil.Process(server.process.pid).children(recursive=True)[-1].kill()
    tab.is_told("Something went wrong")
    sees_the_answer(tab)


def test_browsers_are_apart_and_one_can_start_afresh(open_tab, server):
    ann = open_tab(f"{server.url}/#exploration")
    answer_a_question(ann)
    bob = open_tab(f"{server.url}/#lessons")
    bob.sees("From tables to networks")
    assert "step 2/14" not in bob.text()

    cat = open_tab(server.url)
    cat.is_told("Every place is taken")
    ann.driver.refresh()
    sees_the_answer(ann)
    assert "Every place is taken" in cat.notice()

    bob.types("q")
    bob.sees("Eat every dot")
    bob.types(Keys.ENTER)
    bob.sees("Press an arrow key")
    bob.types(Keys.LEFT)
    until(lambda: re.search(r"score [1-9]", bob.text()), bob.text)
    bob.driver.refresh()
    bob.sees("High scores")
    bob.types(Keys.UP, Keys.ENTER)
    bob.sees("cannot be undone")
    bob.types("y")
    until(lambda: not re.search("High scores|cannot be undone", bob.text()), bob.text)
    bob.types(Keys.ENTER)
    bob.sees("Press an arrow key")
    assert "best" not in bob.text()

    first = ann.driver.current_window_handle
    ann.driver.switch_to.new_window("tab")
    ann.driver.get(f"{server.url}/#exploration")
    sees_the_answer(ann)
    ann.driver.switch_to.window(first)
    ann.is_told("open in another tab")


@pytest.mark.parametrize("open_tab", ["chromium"], indirect=True)
def test_forty_visitors_at_once_each_keep_their_own_step(open_tab):
    async def read(visitor, steps):
        await visitor.visit("exploration")
        await visitor.sees("A prize round the corner")
        for title in ["Always the best", "The simplest fix"][:steps]:
            await visitor.sees(title, "\r")

    async def reload(visitor, steps):
        await visitor.visit("exploration")
        await visitor.sees(f" {steps + 1}/14")

    async def listen(visitor):
        async for _ in visitor.socket:
            pass

    async def everybody(act, visitors):
        async def one(visitor, steps):
            await act(visitor, steps)
            return asyncio.create_task(listen(visitor))

        return await asyncio.gather(*(one(each, at % 3) for at, each in enumerate(visitors)))

    async def lesson(url, tab):
        async with AsyncExitStack() as stack:
            *others, late = [await stack.enter_async_context(SocketVisitor(url)) for _ in range(40)]
            listening = await everybody(read, others)
            await late.visit()
            await late.sees("full")
            await asyncio.to_thread(tab.driver.refresh)
            await asyncio.to_thread(sees_the_answer, tab)
            assert not any(task.done() for task in listening)
            await everybody(reload, others[:6])

    with Server(visitors=40) as server:
        tab = open_tab(f"{server.url}/#exploration")
        answer_a_question(tab)
        asyncio.run(lesson(server.url, tab))
