"""The README's chart of how many times as fast as the baseline tilemax is."""

import html
import math

COLOURS = ["#56b4e9", "#0072b2", "#999999", "#e69f00"]
WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 760, 130, 700, 88, 12, 10


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y}" {style}>{html.escape(words)}</text>'


def draw(columns: list[str], ratios: dict[str, list[float]], processor: str) -> str:
    """Return an SVG with a log scale. Bars start at 1x, so a loss has no bar."""
    scale = (RIGHT - LEFT) / math.log(max(map(max, ratios.values())))
    row_height = len(columns) * BAR + GAP
    height = TOP + len(ratios) * row_height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"',
        f' viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(16, 26, "Times as fast as the C++ baseline", 'font-size="16" font-weight="bold"'),
        text(16, 45, f"One worker, CPU time, log scale. {processor}"),
    ]
    for i, column in enumerate(columns):
        parts.append(
            f'<rect x="{LEFT + 150 * i}" y="60" width="11" height="11" fill="{COLOURS[i]}"/>'
        )
        parts.append(text(LEFT + 150 * i + 16, 70, column))
    for row, name in enumerate(ratios):
        top = TOP + row * row_height
        parts.append(text(LEFT - 10, top + row_height // 2, name, 'text-anchor="end"'))
        for i, ratio in enumerate(ratios[name]):
            length = scale * math.log(max(ratio, 1))
            bar = f'x="{LEFT}" y="{top + i * BAR}" width="{length:.1f}" height="{BAR - 1}"'
            parts.append(f'<rect {bar} fill="{COLOURS[i]}"/>')
            label = f"{math.floor(ratio)}x"
            parts.append(text(LEFT + length + 4, top + i * BAR + 10, label, 'font-size="10"'))
    return "\n".join([*parts, "</svg>\n"])
