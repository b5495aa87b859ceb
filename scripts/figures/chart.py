"""Draws nanoseconds a board as bars on a logarithmic axis."""

from math import log10

LEFT, DECADE, TOP, ROW = 150, 120, 44, 24
LOWEST = 0.5
OURS, OTHERS, TEXT = "#1f6feb", "#8c959f", "#24292f"
NOTES = (
    "All run on one thread and in cache, but rayon: on all cores, from memory.",
    '"read only" just loads the bytes, which no check can do faster.',
)


def x(nanoseconds: float) -> float:
    return LEFT + DECADE * log10(max(nanoseconds, LOWEST) / LOWEST)


def text(left: float, top: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{left:.0f}" y="{top:.0f}" text-anchor="{anchor}">{words}</text>'


def draw(title: str, bars: list[tuple[str, float, bool]]) -> str:
    """Each bar is a name, nanoseconds, and whether it is this project's."""
    bottom = TOP + ROW * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {bottom + 88}" width="720"'
        f' font-family="sans-serif" font-size="13" fill="{TEXT}" role="img">',
        f"<title>{title}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(360, 24, title, "middle"),
    ]
    for tick in (1, 10, 100, 1000, 10_000):
        parts.append(f'<path d="M{x(tick):.0f} {TOP - 4}V{bottom}" stroke="#eaeef2"/>')
        parts.append(text(x(tick), bottom + 16, f"{tick:,}", "middle"))
    for row, (name, nanoseconds, is_ours) in enumerate(bars):
        top, end = TOP + ROW * row, x(nanoseconds)
        size = f'x="{LEFT}" y="{top}" width="{end - LEFT:.0f}" height="{ROW - 7}"'
        parts.append(f'<rect {size} fill="{OURS if is_ours else OTHERS}"/>')
        parts.append(text(LEFT - 8, top + 13, name, "end"))
        parts.append(text(end + 6, top + 13, f"{nanoseconds:,.{int(nanoseconds < 100)}f}"))
    for left, colour, words in (
        (LEFT, OURS, "sudoku-check"),
        (LEFT + 130, OTHERS, "for comparison"),
    ):
        parts.append(f'<rect x="{left}" y="{bottom + 28}" width="13" height="13" fill="{colour}"/>')
        parts.append(text(left + 19, bottom + 39, words))
    parts += [text(LEFT, bottom + 60 + 18 * row, note) for row, note in enumerate(NOTES)]
    return "\n".join([*parts, "</svg>\n"])
