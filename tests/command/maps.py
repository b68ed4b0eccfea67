"""Small Tiled maps."""

from xml.sax.saxutils import quoteattr


def thing(id, type, /, x, y=0, name="", size=(1, 1), **properties):
    def element(name, value):
        kind = 'type="object"' if isinstance(value, tuple) else ""
        return f'<property name="{name}" {kind} value={quoteattr(str(value[0] if kind else value))}/>'

    inside = "".join(element(*item) for item in properties.items())
    box = f'x="{16 * x}" y="{16 * y}" width="{16 * size[0]}" height="{16 * size[1]}"'
    identity = f'id="{id}" name={quoteattr(name)} type="{type}"'
    return f"<object {identity} {box}><properties>{inside}</properties></object>"


def tmx(rows, *things):
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    data = ",".join("1" if cell == "#" else "0" for row in rows for cell in row)
    return "\n".join(
        [
            f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16"><tileset firstgid="1"/>',
            f'<layer name="Walls" {size}><data encoding="csv">{data}</data></layer><objectgroup>',
            *things,
            "</objectgroup></map>",
        ]
    )


def world(*places):
    return {
        "type": "world",
        "maps": [{"fileName": f"{name}.tmx", "x": 16 * x, "y": 16 * y} for name, x, y in places],
    }


HALL = [".......", "#######"]
ENDS = thing(1, "start", 1), thing(2, "exit", 6)
STAIRS = '{ class = "stairs", is = "portal", to_map_from = "map", to_x_from = "to_x", to_y_from = "to_y" },'
