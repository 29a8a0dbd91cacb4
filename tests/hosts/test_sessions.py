"""How long work is kept, and how much of it."""

import json

import pytest

from kernelscope.cli import main
from kernelscope.errors import InputError
from kernelscope.hosts.server.sessions import Sessions
from kernelscope.workspace import limits
from kernelscope.workspace.limits import Quotas
from tests.support.tabs import FakeTab, table

KB = 2**-20  # in GB


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def visitor(sessions, rows=12, seed=0):
    seat = sessions.create()
    seat.left = None
    return seat, FakeTab("tune", session=seat.session).upload("table", {f"{seed}.csv": table(rows, seed)})


def test_work_is_kept_while_the_tab_is_there_and_for_the_stated_time_after():
    sessions = Sessions(Quotas(), None, clock := Clock())
    seat, tab = visitor(sessions)
    mine = tab.edit("editing", 1).act("posterior", "click", 3.5, 2).link
    outline = json.loads(json.dumps(tab.workspace.outline()))
    (folder,) = (file.folder for file in tab.workspace.files())
    clock.now = seat.left = 10**6
    assert "for 2 hours without" in sessions.terms
    clock.now += 119 * 60
    sessions.look_after()
    assert list(tab.workspace.memory) == ["workspace"] and tab.send().link == mine

    clock.now += 60
    sessions.look_after()
    assert sessions.find(seat.token) is None and not folder.exists()
    again = FakeTab("tune", session=sessions.replace(seat.token, outline).session)
    assert "0.csv is gone, because this tab was out of reach for over 2 hours" in again.last("alert")["text"]
    assert (again.link, again.said) == ({}, "")
    assert again.upload("table", {"renamed.csv": table()}).link == mine


def test_after_a_restart_typed_texts_are_there_and_removed_clips_stay_removed(clips):
    tab = FakeTab("strings").edit("texts", "ab\nba").open("video", view="clips").upload("folder", clips)
    points = tab.act("shelf", "click", key=4).act("remove:clip").download("export:embedding.csv")
    outline = json.loads(json.dumps(tab.workspace.outline()))
    again = FakeTab("video", session=Sessions(Quotas(), None).replace("token", outline).session)
    assert again.held == ["Your texts"] and again.last("alert")["text"].startswith("clips is gone")
    again.upload("folder", dict(list(clips.items())[:3])).upload("folder", dict(list(clips.items())[3:]))
    assert again.download("export:embedding.csv") == points
    assert again.upload("folder", clips).download("export:embedding.csv").count(b".mp4") == 6


@pytest.mark.parametrize("outline", [None, [], {"data/x": {}}, {"settings/tune": {"a": 1}}, {"?": 1}])
def test_an_unsound_outline_is_ignored(outline):
    assert Sessions(Quotas(), None).replace("token", outline).session.workspace.outline() == {}


def test_a_visitor_past_their_quota_is_told_and_undo_gives_way_first():
    _, tab = visitor(Sessions(Quotas(visitor_gb=KB), None), rows=80)
    with pytest.raises(InputError, match=r"the limit is 1 kB\. Remove some"):
        tab.upload("table", {"b.csv": table(80, 1)})
    tab.command("remove", tab.link["data"]).upload("table", {"b.csv": table(80, 1)})
    assert [file.name for file in tab.workspace.files()] == ["b.csv"]


def test_a_full_server_takes_nobodys_work_within_half_an_hour():
    sessions = Sessions(Quotas(server_gb=KB), None, clock := Clock())
    first, _ = visitor(sessions, rows=80)
    first.left, clock.now = 0, 29 * 60
    with pytest.raises(InputError, match="server has no room"):
        visitor(sessions, rows=80, seed=1)
    outline, clock.now = first.session.workspace.outline(), 31 * 60
    assert visitor(sessions, rows=80, seed=1)[1].held == ["1.csv"]
    assert "server was full" in sessions.replace(first.token, outline).session.news()[0]["text"]


def test_an_upload_that_cannot_fit_anyway_takes_nobodys_work():
    sessions = Sessions(Quotas(server_gb=KB), None, clock := Clock())
    away, _ = visitor(sessions)
    away.left, clock.now = 0, 31 * 60
    with pytest.raises(InputError, match="server has no room"):
        visitor(sessions, rows=300)
    assert sessions.find(away.token)


def test_a_duplicated_tab_takes_no_more_room():
    sessions = Sessions(Quotas(server_gb=KB), None)
    _, tab = visitor(sessions, rows=80)
    sessions.create().session.workspace.copy_from(tab.workspace)
    assert visitor(sessions, seed=1)[1].held == ["1.csv"]


def test_a_message_is_repeated_until_it_is_heard():
    session = FakeTab("tune").session
    session.tell("Hello")
    alert = session.news()[0]
    session.greet()
    assert session.news()[0] == alert
    session.outbox.heard(alert["id"])
    session.greet()
    assert alert not in session.news()


def test_the_number_of_visitors_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "VISITORS", 2)
    sessions = Sessions(Quotas(), None)
    visitor(sessions)
    sessions.create()  # it holds nothing and has left, so it gives way
    visitor(sessions)
    with pytest.raises(InputError, match="2 visitors"):
        sessions.create()


def test_anothers_link_and_commands_reach_nothing():
    sessions = Sessions(Quotas(), None)
    (_, owner), (_, other) = visitor(sessions), visitor(sessions, rows=9, seed=1)
    other.open("tune", **owner.link).command("remove", owner.link["data"])
    assert "0.csv" not in json.dumps([other.reply, other.heard]) and owner.held == ["0.csv"]
    assert sessions.find("") is None and sessions.ticket(owner.link["data"]) is None


def test_a_bad_quota_is_named(monkeypatch, capsys):
    monkeypatch.setenv("KERNELSCOPE_IDLE_MINUTES", "soon")
    monkeypatch.setattr("kernelscope.cli.serve._check_free", lambda host, port: None)
    assert main([]) == 2 and "KERNELSCOPE_IDLE_MINUTES must be a number" in capsys.readouterr().err
