"""The recorder of `benchmarks/`, which must see a change and nothing else."""

from benchmarks.recordings import comparing, folders
from benchmarks.recordings.fights import every_fight
from benchmarks.recordings.luck import Luck


def recorded(name):
    return next(fight for fight in every_fight() if fight.name == name).record()


def test_a_fight_is_recorded_the_same_way_twice(tmp_path):
    for folder in ("a", "b"):
        lines = recorded("spell Web")
        folders.write(tmp_path / folder, {"spell Web": lines}, whole=True)
    assert "spell | all | Ana casts Web (level 2)." in lines
    assert not folders.crashed(lines)
    assert comparing.compare(tmp_path / "a", tmp_path / "b", show_all=False) == 0


def test_like_differences_are_told_once_and_apart_from_those_that_change_numbers(tmp_path, capsys):
    before = ["note | Ana is held.", "numbers | 9 HP"]
    reworded, weaker = ["note | Ana is stuck.", "numbers | 9 HP"], [before[0], "numbers | 8 HP"]
    folders.write(tmp_path / "a", dict.fromkeys("wxyz", before), whole=True)
    folders.write(tmp_path / "b", {"x": reworded, "y": reworded, "z": weaker}, whole=True)
    assert comparing.compare(tmp_path / "a", tmp_path / "b", show_all=False) == 1
    told = capsys.readouterr().out
    assert '2 × note: "held" became "stuck" (same numbers)' in told
    assert "1 × numbers: other figures (OTHER numbers)" in told
    assert f"Only in {tmp_path / 'a'}: w" in told


def test_a_new_candidate_changes_only_the_choices_that_it_wins():
    for luck in map(Luck, map(str, range(50))):
        assert luck.pick("spell", "dcbae") in ("e", luck.pick("spell", "abcd"))
