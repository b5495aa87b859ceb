"""Conversations, in the shapes that trainers and their datasets have."""

import json

import datasets
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import PUZZLE, SOLUTION

from sudoku_check import Reason, check_batch, check_file, duplicates_batch, score_batch

SWAP = str.maketrans("12", "21")
QUESTION, ANSWER = f"Solve {PUZZLE} please.", f"<answer>{SOLUTION}</answer>"


def turn(role, content):
    return {"role": role, "content": content}


def text(content):
    return {"type": "text", "text": content}


EXAMPLE = [turn("user", QUESTION.translate(SWAP)), turn("assistant", ANSWER.translate(SWAP))]
PROMPTS = [
    [turn("user", QUESTION)],
    [turn("system", "Be brief."), turn("user", QUESTION)],
    [turn("system", QUESTION), turn("user", "Go on.")],
    [*EXAMPLE * 4, turn("user", QUESTION)],
    [*EXAMPLE * 40, turn("user", QUESTION)],
    [turn("user", QUESTION), turn("assistant", "Are you sure?"), turn("user", "Yes.")],
    [turn("user", [{"type": "image"}, text(QUESTION)])],
    [turn("user", PUZZLE.replace(".", "_"))],
]
COMPLETIONS = [
    ([turn("assistant", ANSWER)], Reason.NONE),
    ([turn("assistant", [text(ANSWER)])], Reason.NONE),
    ([turn("assistant", None), turn("tool", "ok"), turn("assistant", ANSWER)], Reason.NONE),
    ([turn("assistant", ANSWER.translate(SWAP))], Reason.CLUE_CHANGED),
    ([turn("assistant", "No idea.")], Reason.MISSING),
    ([turn("assistant", "")], Reason.MISSING),
    ([turn("assistant", "Let me ask."), turn("tool", ANSWER)], Reason.MISSING),
    ([turn("assistant", ANSWER), turn("assistant", "I take that back.")], Reason.MISSING),
]
REASONS = [reason for _, reason in COMPLETIONS]


@pytest.mark.parametrize("prompt", PROMPTS)
def test_the_turns_are_those_that_the_command_takes(prompt, tmp_path):
    completions = [completion for completion, _ in COMPLETIONS]
    assert score_batch([prompt] * len(completions), completions).reason.tolist() == REASONS
    whole = [prompt + completion for completion in completions]
    assert score_batch(whole, whole).reason.tolist() == REASONS

    path = tmp_path / "chats.jsonl"
    path.write_text("".join(json.dumps({"messages": turns}) + "\n" for turns in whole))
    assert check_file(path).passed.tolist() == [reason == Reason.NONE for reason in REASONS]


def test_either_side_may_be_plain():
    assert score_batch([PUZZLE], [[turn("assistant", ANSWER)]]).passed.all()
    assert score_batch([PROMPTS[0], QUESTION], [ANSWER, SOLUTION]).passed.all()


@pytest.mark.parametrize(
    ("completion", "reason"),
    [
        ([{"content": ANSWER}], Reason.NONE),
        (({"from": "gpt", "value": ANSWER},), Reason.NONE),
        ([turn("assistant", [text(ANSWER), text("Done.")])], Reason.NONE),
        ([turn("assistant", [{"type": "reasoning", "text": ANSWER}, text("Hm.")])], Reason.MISSING),
        ([{**turn("assistant", "Hm."), "reasoning_content": ANSWER}], Reason.MISSING),
        ([{"role": "assistant", "tool_calls": []}], Reason.MISSING),
    ],
)
def test_other_forms_of_a_turn(completion, reason):
    assert score_batch([PUZZLE], [completion]).reason.tolist() == [reason]


@pytest.mark.parametrize(
    "column",
    [
        tuple,
        pd.Series,
        pl.Series,
        pa.array,
        lambda items: pa.array(items).to_pandas(),
        lambda items: datasets.Dataset.from_dict({"prompt": items})["prompt"],
    ],
)
def test_columns_of_conversations(column):
    assert score_batch(column(PROMPTS[:4]), [ANSWER] * 4).passed.all()


@pytest.mark.parametrize(
    "item",
    [
        {"reply": ANSWER},
        [{"role": "assistant", "message": ANSWER}],
        [turn("narrator", ANSWER)],
        [turn("assistant", 5)],
        [turn("assistant", [{"answer": ANSWER}])],
        [turn("assistant", ANSWER), "Done."],
        {"choices": [{"message": turn("assistant", ANSWER)}] * 2},
        [("assistant", ANSWER)] * 9,
        [ANSWER] * 9,
        {ANSWER},
        object(),
    ],
    ids=range(11),
)
def test_a_structure_that_is_not_known_raises(item):
    for pair in ([PUZZLE, item], [ANSWER] * 2), ([PUZZLE] * 2, [ANSWER, item]):
        with pytest.raises(TypeError, match="item 1: "):
            score_batch(*pair)
    with pytest.raises((TypeError, ValueError)):
        score_batch([PUZZLE], [item])


@pytest.mark.parametrize("function", [check_batch, duplicates_batch])
def test_the_other_functions_refuse_conversations(function):
    for prompt in PROMPTS:
        with pytest.raises(ValueError, match="only score_batch"):
            function([prompt] * 2)
