import pytest

from questlog.engine.chance.expressions import expression


@pytest.mark.parametrize(
    ("text", "faces", "value"),
    [
        ("3d6*3", [1, 2, 4], 21),
        ("1D6 \u00d7 10", [4], 40),
        ("9+2d6", [3, 5], 17),
        ("D6+D3", [5, 5], 8),
        ("2d6+2x10", [1, 1], 40),
        ("(2D6 + 2) x 10", [1, 1], 40),
        ("10 x D6", [3], 30),
        ("d6 \u2212 2", [1], 0),
        ("2d3+d2", [2, 3, 4], 5),
        ("12", [], 12),
    ],
)
def test_dice_as_books_print_them(text, faces, value):
    assert expression(text).value(faces) == value


@pytest.mark.parametrize("text", ["", "d7", "2d6+", "d6-d3", "101d6", "d6xd6", "2d6 gold", "+"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="is not a number"):
        expression(text)
