import asyncio
import json
import os
import re
import sqlite3
import time
from pathlib import Path

import pytest

from bot.cli.arguments import load_commands
from bot.cli.calls import COMMANDS
from bot.cli.envelope import execute
from bot.settings import Settings
from bot.tutor import commands
from engine.ids import character_id, grammar_id, word_id
from engine.store import migrations, upkeep
from tests.support import sounds
from tests.support.bot import spawn
from tests.support.chat import make_app
from tests.support.data import needs_data, recording

ROOT = Path(__file__).parents[3]
TEA, WATER = word_id("茶"), word_id("水")


class Cli:
    def __init__(self, app, runner):
        self.app, self.runner = app, runner

    def envelope(self, command, *arguments, day=1):
        return execute(
            lambda: self.app,
            self.runner,
            [
                *["--now", f"2027-03-{day:02}T09:00:00Z"] * ("--now" not in command),
                *command.split(),
                *map(str, arguments),
            ],
            in_batch=True,
        )

    def __call__(self, *arguments, **more):
        envelope = self.envelope(*arguments, **more)
        assert envelope["ok"], envelope
        return envelope["data"]

    def error(self, *arguments):
        return self.envelope(*arguments)["error"]


@pytest.fixture
def cli(tmp_path):
    with asyncio.Runner() as runner:
        made = Cli(make_app(tmp_path), runner)
        yield made
        runner.run(made.app.close())


def test_the_envelope(cli):
    envelope = cli.envelope("review grade --recall 4 --item", TEA)
    assert envelope.keys() == {"ok", "schema_version", "command", "data", "artifacts", "truncated", "limits"}
    assert (envelope["command"], envelope["schema_version"]) == ("review.grade", "1")
    assert {"item": TEA, "recall_grade": 4, "recall_next_due": "2027-03-03T04:00:00+00:00"}.items() <= envelope[
        "data"
    ].items()


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        (f"review grade --item {TEA} --recall 6", "INVALID_ARGUMENT"),
        (f"review grade --item {TEA}", "INVALID_ARGUMENT"),
        ("review grade --recall 3", "INVALID_ARGUMENT"),
        ("review grade --item w_000000000000 --recall 3", "NOT_FOUND"),
        ("review fly", "INVALID_ARGUMENT"),
        ("snapshot --window soon", "INVALID_ARGUMENT"),
        ("report hsk --level 7-9 --edition 2.0", "INVALID_ARGUMENT"),
        ("event log --type exposure --items tea", "NOT_FOUND"),
        ("version --now yesterday", "INVALID_ARGUMENT"),
        ("content cache get --type story --key none", "NOT_FOUND"),
        ("skill trace --skill none", "NOT_FOUND"),
        ("deck import --path /no/such/file", "NOT_FOUND"),
        ("audio tts --text 你好", "BACKEND_FAILED"),
        ("gc --dry-run --apply", "INVALID_ARGUMENT"),
        ("model try", "INVALID_ARGUMENT"),
    ],
)
def test_failures_have_a_type_and_store_nothing(cli, command, kind):
    assert cli.error(command)["type"] == kind
    assert cli("event list")["events"] == []


def test_grades_reach_every_report(cli):
    before = cli("learner state")["state_hash"]
    for day in (1, 3):
        cli("review grade --recall 4 --pronunciation 2 --item", TEA, day=day)
    cli("review grade --recall 1 --next-due 2027-03-02T00:00:00Z --item", WATER)
    state = cli("learner state", day=3)
    assert state["state_hash"] == cli("learner state", day=4)["state_hash"] != before
    assert {row[0]: row[state["columns"].index("learned")] for row in state["cards"]} == {"茶": True, "水": False}
    started = cli("review start", day=4)
    assert (
        [row["hanzi"] for row in started["recall_items"]],
        [row["hanzi"] for row in started["pronunciation_items"]],
    ) == (["水"], ["茶"])
    assert len(cli("snapshot", day=4)["due_items"]) == len(cli("report due", day=4)["items"]) == 2
    assert cli("srs preview --days 2", day=9)["forecast"]["recall"] == {"2027-03-09": 1, "2027-03-10": 0}
    assert [row["hanzi"] for row in cli("report mastery --item-type character", day=4)["items"]] == ["茶", "水"]
    assert cli("text analyze --text 茶，水。", day=4)["known_share"] == 0.5
    assert cli("learner state --learner other")["cards"] == []


def test_the_audit_counts_only_what_was_shown(cli, tmp_path):
    for hanzi, grades in {"茶": (4, 4), "水": (4,), "书": (4, 4, 1), "猫": (4, 4)}.items():
        for day, grade in enumerate(grades, 1):
            cli("review grade --item", word_id(hanzi), "--recall", grade, day=day)
    cli("review bury --item", word_id("猫"), day=3)
    (tmp_path / "list.txt").write_text("狗\n", encoding="utf-8")
    cli("deck import --known --path", tmp_path / "list.txt")
    report = cli("report hsk --level 2", day=4)
    assert {"total": 497, "known": 1, "unknown": 496, "declared": 1, "buried": 1, "learning": 2}.items() <= report[
        "coverage"
    ]["vocab"].items()
    assert report["counts_by_level"].keys() == {"1", "2"}
    assert len(report["evidence"]) == 5
    assert "Yidian's own" in report["coverage"]["grammar"]["source"]
    assert cli("report hsk --level 1 --now 2030-01-01")["coverage"]["vocab"]["forgotten"] == 1
    assert cli("report hsk --level 1 --edition 2.0")["coverage"]["vocab"]["total"] == 150


def test_grammar_and_characters_can_be_graded(cli):
    for item in (grammar_id("shi-is"), character_id("茶")):
        assert cli("review grade --recall 3 --item", item)["item"] == item
    assert cli("report mastery --item-type grammar")["items"][0]["state"] == "seen"


def test_big_output_goes_to_an_artifact(cli):
    for word in cli.app.lexicon.level(1)[:40]:
        cli("review grade --recall 1 --item", word.id)
    envelope = cli.envelope("snapshot --max-bytes 3000")
    assert envelope["truncated"]
    assert len(json.dumps(envelope, ensure_ascii=False).encode()) <= 3000
    assert len(json.loads(Path(envelope["artifacts"][0]["path"]).read_bytes())["due_items"]) == 40


def test_events_and_the_cache(cli, tmp_path):
    (tmp_path / "ids.txt").write_text(f"{WATER}\r\n", encoding="utf-16")
    logged = cli("event log --type exposure --modality reading --items", TEA, "--items-file", tmp_path / "ids.txt")
    assert logged["items"] == [TEA, WATER]
    assert cli("event list --since 12h")["events"] == [logged]
    assert cli("snapshot")["exposure_counts"]["reading"] == 1
    assert not cli("event list --since 12h", day=2)["events"]
    (tmp_path / "story.json").write_text('{"text": "你好"}', encoding="utf-8")
    put = cli("content cache put --type story --key ../../x --in", tmp_path / "story.json")
    assert cli("content cache get --type story --key ../../x") == put
    assert put["content"] == {"text": "你好"}


def test_text_commands(cli):
    tokens = cli("text analyze --text 你追我赶")["tokens"]
    assert " ".join(token["spoken"] for token in tokens) == "ni3 zhui1 wo2 gan3"
    checked = cli("text check --lang zh --text 我不有书")
    assert checked["corrected"] == "我没有书"
    assert {"start": 1, "end": 2, "authority": "verified"}.items() <= checked["claims"][0].items()
    assert cli("text check --lang en --text", "i am agree")["corrected"] == "i agree"


def test_audio_commands(cli, tmp_path):
    note = cli.runner.run(sounds.saved(tmp_path, sounds.buzz()))
    assert Path(cli("audio convert --in", note, "--out", tmp_path / "out.wav")["out"]).read_bytes()[24:28] == (
        16000
    ).to_bytes(4, "little")
    assert cli.error("audio transcribe --in", note)["type"] == "TOOL_MISSING"
    assert cli("audio transcribe --in", cli.runner.run(sounds.saved(tmp_path, sounds.silence())))["text"] == ""
    assert cli.error("audio process-voice --ref-text 你好 --in", note)["details"]["cause"] in (
        "other_phrase",
        "incomplete",
    )


@needs_data
def test_process_voice(cli):
    data = cli("audio process-voice --ref-text 学校 --in", recording("学校"), "--ref-pinyin", "xue2 xiao1")
    assert [(row["expected"], row["heard"], row["verdict"]) for row in data["tones"]] == [(2, 2, "ok"), (1, 4, "wrong")]
    assert set(data["assessment"]["overall"].values()) == {None}


def test_datasets_sit_beside_the_hsk_lists(cli, tmp_path):
    files = {
        "hsk_vocab": "hsk_level,hanzi,pinyin,meanings\n1,熊猫,xiong2 mao1,panda\n7-9,猫茶,māochá,cat tea\n",
        "hsk_grammar": "hsk_level;grammar_id;title;pattern;examples\n1;G1;Being;A 是 B;我是学生\n",
        "frequency": "frequency_rank,hanzi\n1,的\n2,是\n3,茶\n",
    }
    for kind, text in files.items():
        (tmp_path / "data.csv").write_text(text, encoding="utf-8-sig")
        assert (
            cli("dataset import --type", kind, "--path", tmp_path / "data.csv")["rows_loaded"] == text.count("\n") - 1
        )
    assert "columns" in cli.error("dataset import --type hsk_vocab --path", tmp_path / "data.csv")["message"]
    coverage = cli("report hsk --level 7-9 --edition custom")["coverage"]
    assert [coverage[part]["total"] for part in ("vocab", "grammar")] == [2, 1]
    assert cli("report hsk --level 1")["coverage"]["vocab"]["total"] == 300


def test_backup_and_a_checked_restore(cli, tmp_path):
    cli("review grade --recall 4 --item", TEA)
    saved = Path(cli("backup")["path"])
    cli("review grade --recall 4 --item", WATER)
    for broken in (saved.read_bytes()[:20_000], b"not a database" * 99, b""):
        (tmp_path / "broken.db").write_bytes(broken)
        assert cli.error("restore --in", tmp_path / "broken.db")["type"] == "INVALID_ARGUMENT"
    with upkeep.only_bot(cli.app.data_dir):
        assert "already running" in cli.error("restore --in", saved)["message"]
    assert len(cli.runner.run(_reopened(cli))("learner state")["cards"]) == 2
    assert Path(cli("restore --in", saved)["replaced_database"]).exists()
    assert len(cli.runner.run(_reopened(cli))("learner state")["cards"]) == 1


async def _reopened(cli):
    await cli.app.close()
    cli.app = make_app(cli.app.data_dir.parent)
    return cli


def test_a_damaged_database_can_be_restored_over(cli):
    saved = cli("backup")["path"]
    cli.runner.run(_reopened(cli))
    (cli.app.data_dir / "yidian.db").write_bytes(b"rubbish" * 999)
    assert "restore a backup" in cli.error("learner state")["message"]
    cli("restore --in", saved)
    assert cli.runner.run(_reopened(cli))("learner state")["cards"] == []


def test_a_newer_database_is_refused_untouched(cli):
    cli.app.database.writer.execute("PRAGMA user_version = 999")
    cli.runner.run(_reopened(cli))
    before = (cli.app.data_dir / "yidian.db").read_bytes()
    assert "newer Yidian" in cli.error("db init")["message"]
    assert (cli.app.data_dir / "yidian.db").read_bytes() == before


@pytest.mark.parametrize(
    ("script", "works"),
    [("ALTER TABLE learners ADD COLUMN more TEXT;\n", True), ("CREATE TABLE half (a);\nNOT SQL;\n", False)],
)
def test_a_migration_is_backed_up_first_and_is_all_or_nothing(cli, tmp_path, monkeypatch, script, works):
    cli("review grade --recall 4 --item", TEA)
    cli.runner.run(_reopened(cli))
    shipped = migrations.scripts()
    (tmp_path / "next.sql").write_text(script)
    monkeypatch.setattr(migrations, "scripts", lambda: [*shipped, tmp_path / "next.sql"])
    assert cli.envelope("db init")["ok"] is works
    (saved,) = (cli.app.data_dir / "backups").iterdir()
    facts = (
        "SELECT user_version, (SELECT count(*) FROM cards), (SELECT count(*) FROM sqlite_master WHERE name = 'half')"
        " FROM pragma_user_version"
    )
    assert [sqlite3.connect(path).execute(facts).fetchone() for path in (saved, cli.app.data_dir / "yidian.db")] == [
        (len(shipped), 1, 0),
        (len(shipped) + works, 1, 0),
    ]


def test_gc_keeps_to_its_ages_and_its_folders(cli, tmp_path):
    ages = {
        "data/recordings/1/old": 91,
        "data/recordings/1/new": 89,
        "data/backups/old": 31,
        "data/backups/new": 29,
        "cache/audio/old": 181,
        "cache/audio/new": 179,
        "cache/theirs": 999,
        "outside/theirs": 999,
    }
    for name, days in ages.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("x")
        os.utime(tmp_path / name, (0, time.time() - days * 86_400))
    (tmp_path / "data/recordings/link").symlink_to(tmp_path / "outside")
    now = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime())
    listed = execute(lambda: cli.app, cli.runner, ["gc"])["data"]
    assert (len(listed["candidates"]), listed["deleted_count"]) == (3, 0)
    assert execute(lambda: cli.app, cli.runner, ["gc", "--apply", "--now", now])["data"]["bytes_freed"] == 3
    assert [name for name in ages if not (tmp_path / name).exists()] == [name for name in ages if name.endswith("old")]


def test_doctor(cli):
    assert cli("doctor")["healthy"]


async def test_batch_and_chat_answer_each_line_and_carry_on(tmp_path, lexicon):
    batch = await spawn(tmp_path, "batch")
    output, _ = await batch.communicate(
        '["text", "analyze", "--text", "银行"]\nnonsense\n["run"]\n["version", "--help"]\n["version"]\n'.encode()
    )
    assert [json.loads(line)["ok"] for line in output.splitlines()] == [True, False, False, False, True]
    chat = await spawn(tmp_path, "chat", "--json")
    for line, activity in (
        ('{"text": "/review"}', "review"),
        ("{", "review"),
        ('{"voice": "/no/file"}', "review"),
        ('{"text": "/stop"}', None),
    ):
        chat.stdin.write(f"{line}\n".encode())
        assert json.loads(await chat.stdout.readline())["activity"] == activity
    await chat.communicate(b"")


async def test_without_a_token_it_chats_and_a_bad_setting_is_named(tmp_path, lexicon):
    output, _ = await (await spawn(tmp_path)).communicate(b"/word tea\n#1\n")
    assert b"BotFather" in output
    assert b"Added" in output
    broken = await spawn(tmp_path, "version", "--json", yidian_tts="loud")
    assert "YIDIAN_TTS" in json.loads((await broken.communicate())[0])["error"]["message"]
    assert broken.returncode


def test_every_setting_and_command_is_documented():
    load_commands()
    example, manual = ((ROOT / name).read_text(encoding="utf-8") for name in (".env.example", "docs/commands.md"))
    assert set(re.findall(r"(?m)^#? ?([A-Z_]+)=", example)) == {name.upper() for name in Settings.model_fields}
    assert not [
        name for name in (*COMMANDS, *(f"/{name}" for name, _ in commands.menu("zh", True))) if f"`{name}" not in manual
    ]


def test_a_backdated_grade_takes_its_place_in_the_history(cli):
    cli("review grade --recall 4 --item", TEA, day=10)
    cli("review grade --recall 0 --item", TEA, day=1)
    assert cli("report due", day=10)["items"] == []


def test_a_backup_from_the_wrong_folder_replaces_nothing(cli, tmp_path):
    (tmp_path / "good.db").write_bytes(b"kept")
    assert cli.error("backup --out", tmp_path / "good.db")["type"] == "NOT_FOUND"
    assert (tmp_path / "good.db").read_bytes() == b"kept"


def test_a_text_is_read_and_a_word_shown(cli, tmp_path):
    (tmp_path / "note.txt").write_text("我喜欢喝茶。他在银行工作。", encoding="utf-8")
    cli("review grade --recall 4 --item", TEA)
    read = cli("text read --in", tmp_path / "note.txt")
    assert read["pages"] == 1
    assert "银行" in json.dumps(read["unknown"], ensure_ascii=False)
    assert {entry["pinyin"] for entry in cli("word show --text 行")["entries"]} >= {"xíng", "háng"}
    assert cli("word show --text 茶")["entries"][0]["card"]
    assert cli.error("text read --in", tmp_path / "missing.txt")["type"] == "NOT_FOUND"


def test_an_import_is_undone_whole_and_older_cards_stay(cli, tmp_path):
    cli("review grade --recall 4 --item", TEA)
    (tmp_path / "list.txt").write_text("茶\n银行\n会议\n", encoding="utf-8")
    imported = cli("deck import --path", tmp_path / "list.txt")
    assert cli("deck undo --import-id", imported["import_id"])["removed"] == 2
    assert cli("learner state")["counts"]["cards"] == 1


def test_a_goal_is_set_and_shown_and_the_class_reported(cli):
    assert cli("goal set --level 1 --by 2027-05-30")["realistic"]
    assert cli("goal show", day=2)["days_left"] == 89
    assert not cli("goal set --level 6 --by 2027-03-20")["realistic"]
    assert cli.error("goal set --level 2 --by 2026-01-01")["type"] == "INVALID_ARGUMENT"
    assert [one["learner"] for one in cli("report class --level 1")["learners"]] == ["local"]


@pytest.mark.parametrize(("stt", "is_fetched"), [("azure", True), ("off", False)])
def test_prepare_fetches_the_sound_scorers_model_whichever_recogniser_is_set(tmp_path, monkeypatch, stt, is_fetched):
    monkeypatch.setattr("engine.speech.whisper.is_installed", lambda: True)
    model = tmp_path / "model"
    model.mkdir()
    (model / "model.bin").touch()
    azure = {"azure_speech_key": "key", "azure_speech_host": "ws://127.0.0.1:9"}
    app = make_app(tmp_path, yidian_stt=stt, yidian_whisper_model=str(model), **azure)
    with asyncio.Runner() as runner:
        prepared = Cli(app, runner)("prepare")
        runner.run(app.close())
    assert prepared["ready"] and Path(prepared["lexicon_path"]).is_file()
    assert prepared["whisper_path"] == (str(model) if is_fetched else None)
